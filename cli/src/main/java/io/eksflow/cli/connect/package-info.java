/** Reaching an account, real or simulated, and the deployment in it. */
@NullMarked
package io.eksflow.cli.connect;

import org.jspecify.annotations.NullMarked;
