/** Simulated Outposts. */
@NullMarked
package io.eksflow.sandbox.outposts;

import org.jspecify.annotations.NullMarked;
