/** Extends a cluster's VPC with a public and a private subnet on an Outpost. */
@NullMarked
package io.eksflow.outpost;

import org.jspecify.annotations.NullMarked;
