/** What a group's nodes are made of: instance types, image, subnets and user data. */
@NullMarked
package io.eksflow.machine;

import org.jspecify.annotations.NullMarked;
