/** Each cluster's Kubernetes objects, and the API server in front of them. */
@NullMarked
package io.eksflow.sandbox.kubernetes;

import org.jspecify.annotations.NullMarked;
