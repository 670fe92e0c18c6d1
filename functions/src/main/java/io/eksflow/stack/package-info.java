/** CloudFormation stacks: their names, tags and life. */
@NullMarked
package io.eksflow.stack;

import org.jspecify.annotations.NullMarked;
