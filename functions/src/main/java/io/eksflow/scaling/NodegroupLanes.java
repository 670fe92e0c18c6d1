package io.eksflow.scaling;

import io.eksflow.config.NodeGroup;
import io.eksflow.plan.Lane;

/** Where a nodegroup's steps run. */
public final class NodegroupLanes {
    private NodegroupLanes() {}

    /** A group on an Outpost has to wait for its subnets. */
    public static Lane of(NodeGroup group) {
        return group.outpostARN() == null ? Lane.NODEGROUPS : Lane.OUTPOST_NODEGROUPS;
    }
}
