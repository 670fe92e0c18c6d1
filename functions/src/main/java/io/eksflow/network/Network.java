package io.eksflow.network;

import io.eksflow.config.ClusterConfig;
import io.eksflow.stack.Stack;
import io.eksflow.template.ClusterOutputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The VPC and subnets that a cluster has, or will have.
 *
 * @param vpcId null until the cluster's stack has made the VPC
 * @param owned whether the VPC is in a stack of ours
 * @param endpoints those that the stack makes for a private cluster
 * @param privateRouteTableIds of an existing VPC that gets endpoints
 */
public record Network(
        @Nullable String vpcId,
        boolean owned,
        String cidr,
        List<String> zones,
        List<Subnet> publicSubnets,
        List<Subnet> privateSubnets,
        List<Endpoint> endpoints,
        List<String> privateRouteTableIds) {

    /**
     * A subnet that the cluster uses.
     *
     * @param alias its key in {@code vpc.subnets}, or else its zone
     * @param id null until the cluster's stack has made it
     * @param cidr null if it has IPv6 addresses only
     */
    public record Subnet(
            String alias,
            @Nullable String id,
            String zone,
            @Nullable String cidr,
            boolean givesPublicIps,
            @Nullable String outpostArn) {
        public String knownId() {
            return Objects.requireNonNull(id, "the subnet has not been made yet");
        }
    }

    /** A VPC endpoint, whose {@code name} is short, such as {@code ecr.api}. */
    public record Endpoint(String name, String serviceName, boolean gateway, List<String> zones) {}

    /** A VPC to be made, laid out as eksctl would. */
    public static Network planned(String cidr, List<String> zones, boolean withPublicSubnets) {
        List<String> blocks = SubnetLayout.blocks(cidr, 2 * zones.size());
        List<Subnet> publicSubnets = new ArrayList<>();
        List<Subnet> privateSubnets = new ArrayList<>();
        for (int i = 0; i < zones.size(); i++) {
            String zone = zones.get(i);
            publicSubnets.add(new Subnet(zone, null, zone, blocks.get(i), true, null));
            privateSubnets.add(new Subnet(zone, null, zone, blocks.get(zones.size() + i), false, null));
        }
        return new Network(
                null,
                true,
                Cidrs.normalised(cidr),
                zones,
                withPublicSubnets ? publicSubnets : List.of(),
                privateSubnets,
                List.of(),
                List.of());
    }

    static Network existing(String vpcId, String cidr, List<Subnet> publicSubnets, List<Subnet> privateSubnets) {
        List<String> zones = Stream.concat(publicSubnets.stream(), privateSubnets.stream())
                .map(Subnet::zone)
                .distinct()
                .sorted()
                .toList();
        return new Network(vpcId, false, cidr, zones, publicSubnets, privateSubnets, List.of(), List.of());
    }

    /** This planned network, with the IDs that its stack gave it. */
    Network madeBy(Stack stack) {
        return new Network(
                stack.output(ClusterOutputs.VPC).orElse(null),
                owned,
                cidr,
                zones,
                withIds(publicSubnets, ClusterOutputs.subnets(stack, false)),
                withIds(privateSubnets, ClusterOutputs.subnets(stack, true)),
                endpoints,
                privateRouteTableIds);
    }

    public Network withEndpoints(List<Endpoint> wanted, List<String> routeTableIds) {
        return new Network(vpcId, owned, cidr, zones, publicSubnets, privateSubnets, wanted, routeTableIds);
    }

    public List<Subnet> subnets(boolean isPrivate) {
        return isPrivate ? privateSubnets : publicSubnets;
    }

    /** Without those on an Outpost. */
    public List<Subnet> regionalSubnets(boolean isPrivate) {
        return subnets(isPrivate).stream()
                .filter(subnet -> subnet.outpostArn() == null)
                .toList();
    }

    /** Where the control plane goes unless the file has {@code controlPlaneSubnetIDs}. */
    public List<Subnet> controlPlaneSubnets(ClusterConfig config) {
        // Auto Mode starts its nodes in the control plane's subnets.
        boolean privateOnly = config.vpc().controlPlaneOnPrivateSubnets()
                || (owned && config.autoModeConfig().enabled());
        return Stream.concat(
                        privateOnly ? Stream.empty() : regionalSubnets(false).stream(), regionalSubnets(true).stream())
                .toList();
    }

    /** Takes the stack as it is now, for it may have been made since this record was. */
    public List<String> privateSubnetIds(@Nullable Stack clusterStack) {
        if (owned) {
            return clusterStack == null ? List.of() : ClusterOutputs.subnets(clusterStack, true);
        }
        return regionalSubnets(true).stream().map(Subnet::knownId).toList();
    }

    private static List<Subnet> withIds(List<Subnet> planned, List<String> ids) {
        return IntStream.range(0, planned.size())
                .mapToObj(i -> {
                    Subnet subnet = planned.get(i);
                    return new Subnet(
                            subnet.alias(), ids.get(i), subnet.zone(), subnet.cidr(), subnet.givesPublicIps(), null);
                })
                .toList();
    }
}
