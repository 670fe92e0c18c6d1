/** EKS: clusters, managed nodegroups, access, addons, and whether a machine can become a node. */
@NullMarked
package io.eksflow.sandbox.eks;

import org.jspecify.annotations.NullMarked;
