package io.eksflow.nodegroup;

import io.eksflow.config.NodeGroup;
import io.eksflow.runtime.Bucket;
import io.eksflow.runtime.Keys;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was last applied to a nodegroup, where the account cannot tell us.
 *
 * @param desiredCapacity as the file gave it, since only a change to that may override the live size
 * @param suspended the Auto Scaling processes that we suspended, which alone we resume
 * @param nodesSeenReady false until a new self-managed group's nodes have joined, so that a rerun checks again
 */
public record Applied(@Nullable Integer desiredCapacity, List<String> suspended, boolean nodesSeenReady) {
    public static String keyOf(String cluster, String nodegroup) {
        return Keys.applied(cluster, "nodegroups", nodegroup);
    }

    /** With no record, the file's size counts as unchanged, which leaves the autoscaler alone. */
    static Applied read(Bucket bucket, String cluster, NodeGroup group) {
        return bucket.get(keyOf(cluster, group.name()), Applied.class)
                .orElse(new Applied(group.desiredCapacity(), List.of(), true));
    }

    void write(Bucket bucket, String cluster, NodeGroup group) {
        bucket.put(keyOf(cluster, group.name()), this);
    }
}
