/** Simulated Parameter Store: the public parameters that name node images. */
@NullMarked
package io.eksflow.sandbox.ssm;

import org.jspecify.annotations.NullMarked;
