package io.eksflow.removal;

import io.eksflow.runtime.AwsErrors;
import io.eksflow.runtime.Platform;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.IpPermission;
import software.amazon.awssdk.services.ec2.model.NetworkInterface;
import software.amazon.awssdk.services.ec2.model.SecurityGroup;
import software.amazon.awssdk.services.ec2.model.Tag;
import software.amazon.awssdk.services.ec2.model.UserIdGroupPair;

/** What Kubernetes leaves in a VPC, which would keep a stack from being deleted. */
final class VpcLeftovers {
    private static final int PAGE = 1000;

    private final Platform platform;
    private final KubernetesTags tags;

    VpcLeftovers(Platform platform, String cluster) {
        this.platform = platform;
        tags = new KubernetesTags(cluster);
    }

    void deleteDetachedInterfacesUsing(List<String> securityGroupIds) {
        if (!securityGroupIds.isEmpty()) {
            deleteDetachedInterfaces(
                    Filter.builder().name("group-id").values(securityGroupIds).build());
        }
    }

    /**
     * Deletes what is provably the cluster's and no longer in use, and names what is provably its and still there.
     *
     * @param clusterIsGone until then, EKS's own security group is EKS's to delete
     */
    List<String> sweep(String vpcId, boolean clusterIsGone) {
        List<String> left = new ArrayList<>();
        if (clusterIsGone) {
            // The controllers of Services and of Auto Mode run in the control plane, and can remake a balancer until it
            // goes.
            left.addAll(new LoadBalancers(platform, tags.cluster(), vpcId).sweep());
        }
        left.addAll(deleteDetachedInterfaces(inVpc(vpcId)));
        var ec2 = platform.aws().ec2();
        List<SecurityGroup> groups = ec2
                .describeSecurityGroupsPaginator(r -> r.filters(inVpc(vpcId)).maxResults(PAGE))
                .securityGroups()
                .stream()
                .filter(group -> tags.prove(asMap(group.tags()))
                        && (clusterIsGone || !asMap(group.tags()).containsKey("aws:eks:cluster-name")))
                .toList();
        for (SecurityGroup group : groups) {
            if (!deleted(() -> ec2.deleteSecurityGroup(r -> r.groupId(group.groupId())))) {
                left.add("security group " + group.groupId());
                revokeReferences(group, groups);
            }
        }
        return left;
    }

    /** Every interface in the VPC, in words that help someone find its owner. */
    List<String> describeInterfaces(String vpcId) {
        return interfaces(inVpc(vpcId))
                .map(eni -> eni.networkInterfaceId() + " (" + eni.description() + ")")
                .sorted()
                .toList();
    }

    /** Two groups that name each other in their rules can never be deleted. */
    private void revokeReferences(SecurityGroup group, List<SecurityGroup> leftovers) {
        Set<String> others = leftovers.stream()
                .map(SecurityGroup::groupId)
                .filter(id -> !id.equals(group.groupId()))
                .collect(Collectors.toSet());
        var ec2 = platform.aws().ec2();
        List<IpPermission> ingress = referencesTo(others, group.ipPermissions());
        if (!ingress.isEmpty()) {
            AwsErrors.ifFound(() -> ec2.revokeSecurityGroupIngress(
                    r -> r.groupId(group.groupId()).ipPermissions(ingress)));
        }
        List<IpPermission> egress = referencesTo(others, group.ipPermissionsEgress());
        if (!egress.isEmpty()) {
            AwsErrors.ifFound(() -> ec2.revokeSecurityGroupEgress(
                    r -> r.groupId(group.groupId()).ipPermissions(egress)));
        }
    }

    private static List<IpPermission> referencesTo(Set<String> others, List<IpPermission> rules) {
        return rules.stream()
                .flatMap(rule -> rule.userIdGroupPairs().stream()
                        .filter(pair -> others.contains(pair.groupId()))
                        .map(pair -> IpPermission.builder()
                                .ipProtocol(rule.ipProtocol())
                                .fromPort(rule.fromPort())
                                .toPort(rule.toPort())
                                .userIdGroupPairs(UserIdGroupPair.builder()
                                        .groupId(pair.groupId())
                                        .build())
                                .build()))
                .toList();
    }

    private List<String> deleteDetachedInterfaces(Filter where) {
        List<String> left = new ArrayList<>();
        for (NetworkInterface eni :
                interfaces(where).filter(eni -> tags.prove(asMap(eni.tagSet()))).toList()) {
            boolean detached = eni.statusAsString().equals("available");
            if (!detached
                    || !deleted(() -> platform.aws()
                            .ec2()
                            .deleteNetworkInterface(r -> r.networkInterfaceId(eni.networkInterfaceId())))) {
                left.add("network interface " + eni.networkInterfaceId());
            }
        }
        return left;
    }

    private Stream<NetworkInterface> interfaces(Filter where) {
        return platform
                .aws()
                .ec2()
                .describeNetworkInterfacesPaginator(r -> r.filters(where).maxResults(PAGE))
                .networkInterfaces()
                .stream();
    }

    private static boolean deleted(Supplier<Object> deletion) {
        return AwsErrors.unless(AwsErrors.Outcome.CONFLICT, () -> AwsErrors.ifFound(deletion))
                .isPresent();
    }

    private static Filter inVpc(String vpcId) {
        return Filter.builder().name("vpc-id").values(vpcId).build();
    }

    private static Map<String, String> asMap(List<Tag> tags) {
        return KubernetesTags.asMap(tags, Tag::key, Tag::value);
    }
}
