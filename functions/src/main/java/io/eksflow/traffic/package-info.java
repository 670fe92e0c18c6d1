/** Target groups: attaching nodegroups, and moving traffic from one to another without a gap. */
@NullMarked
package io.eksflow.traffic;

import org.jspecify.annotations.NullMarked;
