/** Simulated CloudFormation: evaluates templates and drives resource providers. */
@NullMarked
package io.eksflow.sandbox.cloudformation;

import org.jspecify.annotations.NullMarked;
