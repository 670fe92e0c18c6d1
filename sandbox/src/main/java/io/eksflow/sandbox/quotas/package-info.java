/** Simulated Service Quotas, which the other services enforce. */
@NullMarked
package io.eksflow.sandbox.quotas;

import org.jspecify.annotations.NullMarked;
