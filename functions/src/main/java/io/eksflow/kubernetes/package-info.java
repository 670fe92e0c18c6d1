/** The few calls that eksflow makes to a cluster's Kubernetes API. */
@NullMarked
package io.eksflow.kubernetes;

import org.jspecify.annotations.NullMarked;
