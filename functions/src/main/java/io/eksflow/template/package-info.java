/** CloudFormation templates, built from typed pieces, with the logical IDs and outputs that eksctl expects. */
@NullMarked
package io.eksflow.template;

import org.jspecify.annotations.NullMarked;
