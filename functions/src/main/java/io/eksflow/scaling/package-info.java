/** A nodegroup's Auto Scaling groups, their tags, and a managed group's update config. */
@NullMarked
package io.eksflow.scaling;

import org.jspecify.annotations.NullMarked;
