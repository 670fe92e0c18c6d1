/** The control plane: its stack, its settings and its Fargate profiles. */
@NullMarked
package io.eksflow.cluster;

import org.jspecify.annotations.NullMarked;
