/** Deleting nodegroups and clusters, and what Kubernetes leaves behind in the VPC. */
@NullMarked
package io.eksflow.removal;

import org.jspecify.annotations.NullMarked;
