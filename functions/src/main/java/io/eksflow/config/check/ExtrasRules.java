package io.eksflow.config.check;

import io.eksflow.config.ClusterConfig;
import io.eksflow.config.ClusterExtras;

/** Rules for the {@code ClusterExtras} document. */
final class ExtrasRules {
    private ExtrasRules() {}

    static void check(Place root, ClusterConfig cluster, ClusterExtras extras) {
        var names = new Unique();
        var allocations = new Unique();
        root.each("addresses", extras.addresses(), (place, address) -> {
            names.claim(place.at("name"), address.name());
            allocations.claim(place.at("allocationId"), address.allocationId());
        });
        var attachments = new Unique();
        root.each("targetGroups", extras.targetGroups(), (place, entry) -> {
            attachments.claim(place.at("arn"), entry.arn() + " on " + entry.nodeGroup());
            arnInRegion(place.at("arn"), entry.arn(), cluster);
        });
    }

    static void arnInRegion(Place place, String arn, ClusterConfig cluster) {
        String[] parts = arn.split(":", -1);
        if (parts.length > 3 && place.findings().intact("metadata.region") && !parts[3].equals(cluster.region())) {
            place.refuse("is in " + parts[3] + ", but the cluster is in " + cluster.region());
        }
    }
}
