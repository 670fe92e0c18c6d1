/** The construct that deploys eksflow, and an app around it. */
@NullMarked
package io.eksflow.cdk;

import org.jspecify.annotations.NullMarked;
