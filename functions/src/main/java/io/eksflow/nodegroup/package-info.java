/** The life of a nodegroup: its stack, its settings and its nodes. */
@NullMarked
package io.eksflow.nodegroup;

import org.jspecify.annotations.NullMarked;
