/** Elastic IPs: found by tag, allocated once, and released only when they are ours. */
@NullMarked
package io.eksflow.address;

import org.jspecify.annotations.NullMarked;
