/** Lambda: execution environments, cold starts, timeouts and the ways an invocation can go wrong. */
@NullMarked
package io.eksflow.sandbox.lambda;

import org.jspecify.annotations.NullMarked;
