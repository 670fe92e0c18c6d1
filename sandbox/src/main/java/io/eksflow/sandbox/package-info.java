/** A simulated AWS account, in memory or saved in a directory. */
@NullMarked
package io.eksflow.sandbox;

import org.jspecify.annotations.NullMarked;
