/** Load balancers of both generations, target groups and target health. */
@NullMarked
package io.eksflow.sandbox.balancing;

import org.jspecify.annotations.NullMarked;
