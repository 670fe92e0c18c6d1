/** Auto Scaling groups and the instances they launch. */
@NullMarked
package io.eksflow.sandbox.autoscaling;

import org.jspecify.annotations.NullMarked;
