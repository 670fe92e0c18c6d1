/** Zones, CIDRs and subnets. */
@NullMarked
package io.eksflow.network;

import org.jspecify.annotations.NullMarked;
