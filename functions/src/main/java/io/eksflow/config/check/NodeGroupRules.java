package io.eksflow.config.check;

import io.eksflow.config.ClusterConfig;
import io.eksflow.config.NodeGroup;
import io.eksflow.config.NodeIam;
import io.eksflow.config.Scope;
import io.eksflow.config.syntax.Limits;
import java.util.List;

/** Rules for a nodegroup's name, size, placement in the network and IAM role. */
final class NodeGroupRules {
    private NodeGroupRules() {}

    static void check(Place root, ClusterConfig cluster) {
        List<NodeGroup> groups = cluster.allNodeGroups();
        if (groups.size() > Limits.NODEGROUPS) {
            root.findings()
                    .invalid(
                            "managedNodeGroups",
                            "the file has " + groups.size() + " nodegroups; the limit is " + Limits.NODEGROUPS);
            return;
        }
        var names = new Unique();
        for (NodeGroup group : groups) {
            Place place = root.at(group.path());
            names.claim(place.at("name"), group.name());
            sizes(place, group);
            updateConfig(place, group);
            repair(place.at("nodeRepairConfig"));
            network(place, group, cluster);
            role(place, group);
            TagRules.check(place.at("tags"), group.tags());
            LabelRules.checkNodes(place, group);
            InstanceRules.check(place, group);
            ImageRules.check(place, group);
            VolumeRules.check(place, group);
        }
        outposts(root, cluster);
        root.refuseIf(
                updateConfigAlone(root) && cluster.managedNodeGroups().isEmpty(),
                "managedNodeGroups",
                "must list the groups whose updateConfig is to be set");
    }

    private static void sizes(Place place, NodeGroup group) {
        if (!place.intact("minSize", "maxSize", "desiredCapacity")) {
            return;
        }
        Integer desired = group.desiredCapacity();
        if (place.given("minSize") && place.given("maxSize") && group.maxSize() < group.minSize()) {
            place.at("maxSize").refuse(group.maxSize() + " is less than minSize " + group.minSize());
        } else if (desired != null) {
            place.refuseIf(
                    desired < group.minSize(), "desiredCapacity", desired + " is less than minSize " + group.minSize());
            place.refuseIf(
                    desired > group.maxSize(), "desiredCapacity", desired + " is more than maxSize " + group.maxSize());
        } else if (group.maxSize() < group.minSize()) {
            place.at("maxSize")
                    .refuse(group.maxSize() + " is less than the default minSize of " + group.minSize()
                            + "; set minSize too");
        }
        place.refuseIf(
                group.managed() && group.maxSize() == 0 && group.initialSize() == 0,
                "maxSize",
                "must be at least 1 for a managed group");
    }

    private static void updateConfig(Place place, NodeGroup group) {
        if (!group.managed()) {
            return;
        }
        place.at("updateConfig").atMostOne("maxUnavailable", "maxUnavailablePercentage");
        place.refuseIf(
                !group.updateConfig().given() && (place.given("updateConfig") || updateConfigAlone(place)),
                "updateConfig",
                "needs maxUnavailable or maxUnavailablePercentage");
        // A run that leaves sizes alone has to compare with the live maximum instead.
        Integer most = group.updateConfig().maxUnavailable();
        if (most != null
                && place.findings().purpose().covers(Scope.NODEGROUPS)
                && place.intact("minSize", "maxSize", "desiredCapacity")) {
            place.refuseIf(
                    most > group.maxSize(),
                    "updateConfig.maxUnavailable",
                    most + " is more than maxSize " + group.maxSize());
        }
    }

    /** Whether managed groups can be listed for no other reason than their update config. */
    private static boolean updateConfigAlone(Place place) {
        Purpose purpose = place.findings().purpose();
        return purpose.action() != Purpose.Action.DELETE
                && purpose.covers(Scope.UPDATE_CONFIG)
                && !purpose.covers(Scope.NODEGROUPS)
                && !purpose.covers(Scope.TARGET_GROUPS);
    }

    private static void repair(Place place) {
        place.atMostOne("maxUnhealthyNodeThresholdCount", "maxUnhealthyNodeThresholdPercentage");
        place.atMostOne("maxParallelNodesRepairedCount", "maxParallelNodesRepairedPercentage");
    }

    private static void network(Place place, NodeGroup group, ClusterConfig cluster) {
        place.atMostOne("subnets", "availabilityZones");
        NetworkRules.zonesInRegion(place, group.availabilityZones(), cluster);
        Unique.entries(place, "targetGroupARNs", group.targetGroupARNs());
        Unique.entries(place, "securityGroups.attachIDs", group.securityGroups().attachIDs());
        place.refuseIf(
                cluster.privateCluster().enabled() && !group.privateNetworking(),
                "privateNetworking",
                "must be true in a privateCluster");
        if (group.managed()) {
            String message = "applies only to nodeGroups; managed nodes get the cluster security group";
            place.refuseIf(
                    place.given("securityGroups.withShared")
                            && group.securityGroups().withShared(),
                    "securityGroups.withShared",
                    message);
            place.refuseIf(
                    place.given("securityGroups.withLocal")
                            && group.securityGroups().withLocal(),
                    "securityGroups.withLocal",
                    message);
        }
    }

    private static void role(Place place, NodeGroup group) {
        NodeIam iam = group.iam();
        Place block = place.at("iam");
        if (iam.instanceRoleARN() != null || iam.instanceProfileARN() != null) {
            String message = "cannot be set together with an existing "
                    + (iam.instanceRoleARN() == null ? "instanceProfileARN" : "instanceRoleARN");
            block.forbid(
                    message, "instanceRoleName", "instanceRolePermissionsBoundary", "attachPolicyARNs", "attachPolicy");
            block.refuseIf(iam.withAddonPolicies().any(), "withAddonPolicies", message);
        }
        PolicyRules.check(block, "attachPolicy", iam.attachPolicy(), "attachPolicyARNs", iam.attachPolicyARNs());
        place.refuseIf(
                group.disablePodIMDS() && iam.withAddonPolicies().any(),
                "disablePodIMDS",
                "would keep pods from the policies in iam.withAddonPolicies; remove one of the two");
    }

    private static void outposts(Place root, ClusterConfig cluster) {
        NodeGroup first = null;
        for (NodeGroup group : cluster.nodeGroups()) {
            String arn = group.outpostARN();
            Place place = root.at(group.path());
            if (arn == null || !place.intact("outpostARN")) {
                continue;
            }
            first = first == null ? group : first;
            place.refuseIf(
                    !arn.equals(first.outpostARN()),
                    "outpostARN",
                    "a cluster can use one Outpost only, and " + first.path() + " names another");
            place.refuseIf(cluster.privateCluster().enabled(), "outpostARN", "cannot be used in a privateCluster");
            place.forbid("cannot be set for a group on an Outpost", "availabilityZones");
            place.refuseIf(
                    group.instanceSelector().given(), "instanceSelector", "cannot be set for a group on an Outpost");
            ExtrasRules.arnInRegion(place.at("outpostARN"), arn, cluster);
        }
    }
}
