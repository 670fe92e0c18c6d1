/** Simulated STS: caller identity and role sessions. */
@NullMarked
package io.eksflow.sandbox.sts;

import org.jspecify.annotations.NullMarked;
