package io.eksflow.tests.triggers;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.eksflow.runtime.Json;
import io.eksflow.tests.World;

/** Small configs for the cluster {@code demo}. */
final class Configs {
    static final String BARE = named("demo");

    private Configs() {}

    static String named(String cluster) {
        return "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nmetadata: {name: %s, region: us-west-2}\n"
                .formatted(cluster);
    }

    static String withMaxSize(int maxSize) {
        return BARE + "managedNodeGroups: [{name: web, minSize: 1, maxSize: %d}]\n".formatted(maxSize);
    }

    static ObjectNode request(String config) {
        return Json.object().put("config", config);
    }

    static int liveMaxSize(World world) {
        return world.aws()
                .eks()
                .describeNodegroup(r -> r.clusterName("demo").nodegroupName("web"))
                .nodegroup()
                .scalingConfig()
                .maxSize();
    }
}
