/** Who may act in the cluster, and as whom its pods act in AWS. */
@NullMarked
package io.eksflow.identity;

import org.jspecify.annotations.NullMarked;
