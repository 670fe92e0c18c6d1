package io.eksflow.sandbox.ec2;

import io.eksflow.sandbox.outposts.Outposts;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Puts things into the account as if someone else had made them earlier. */
public final class Ec2Seeds {
    public static final String STARTING_VPC = "vpc-0000000000000000a";
    public static final String STARTING_OUTPOST = "op-0123456789abcdef0";

    private final Ec2 ec2;

    Ec2Seeds(Ec2 ec2) {
        this.ec2 = ec2;
    }

    /** The VPC, four subnets and Outpost of a new sandbox. */
    public void startingNetwork() {
        var a = ec2.zones().get(0);
        var b = ec2.zones().get(1);
        vpc(STARTING_VPC, "10.10.0.0/16");
        privateSubnet("subnet-0000000000000000a", STARTING_VPC, a.name(), "10.10.0.0/20");
        privateSubnet("subnet-0000000000000000b", STARTING_VPC, b.name(), "10.10.16.0/20");
        publicSubnet("subnet-0000000000000000c", STARTING_VPC, a.name(), "10.10.32.0/20");
        publicSubnet("subnet-0000000000000000d", STARTING_VPC, b.name(), "10.10.48.0/20");
        outpost(ec2.kernel.identity().arn("outposts", "outpost/" + STARTING_OUTPOST), a.name());
    }

    /** A VPC with DNS on and an internet gateway. */
    public Vpc vpc(String id, String cidr) {
        var vpc = ec2.networks().createVpc(id, cidr, true, true, Map.of());
        ec2.routing().attachGateway(ec2.routing().createGateway(Map.of()).id(), id);
        return vpc;
    }

    public Subnet publicSubnet(String id, String vpcId, String zone, String cidr) {
        var gateway = ec2.state.internetGateways.values().stream()
                .filter(found -> vpcId.equals(found.vpcId()))
                .findFirst()
                .orElseThrow();
        return routed(subnet(id, vpcId, zone, cidr, true), gateway.id());
    }

    /** Goes out through a transit gateway, so that it takes no Elastic IP from the quota. */
    public Subnet privateSubnet(String id, String vpcId, String zone, String cidr) {
        return routed(isolatedSubnet(id, vpcId, zone, cidr), Routing.TRANSIT_GATEWAY);
    }

    /** A subnet with no route out. */
    public Subnet isolatedSubnet(String id, String vpcId, String zone, String cidr) {
        return subnet(id, vpcId, zone, cidr, false);
    }

    public Subnet ipv6OnlySubnet(String id, String vpcId, String zone) {
        var block = ec2.networks().addAmazonIpv6Cidr(vpcId).replace("/56", "/64");
        return ec2.networks()
                .createSubnet(new Subnet(id, vpcId, zone, null, List.of(block), null, false, true, Map.of()));
    }

    public Subnet outpostSubnet(String id, String vpcId, String outpostArn, String cidr) {
        var zone = ec2.outposts.find(outpostArn).orElseThrow().zone();
        return routed(
                ec2.networks()
                        .createSubnet(new Subnet(id, vpcId, zone, cidr, List.of(), outpostArn, false, false, Map.of())),
                Routing.TRANSIT_GATEWAY);
    }

    public void outpost(String arn, String zone) {
        ec2.outposts.put(new Outposts.Rack(arn, zone, ec2.zone(zone).id(), Outposts.USUAL_TYPES));
    }

    public SecurityGroup securityGroup(String id, String vpcId) {
        return ec2.securityGroups().put(id, vpcId, "group-" + id, "Made by hand", Map.of());
    }

    public NatGateway natGateway(String subnetId, String allocationId) {
        var id = ec2.natGateways().create(subnetId, allocationId, Map.of()).id();
        ec2.natGateways().makeAvailable(id);
        return ec2.natGateways().get(id);
    }

    public void image(Image image) {
        ec2.state.images.put(image.id(), image);
    }

    /** Stops assuming that this image, launch template or key pair exists. */
    public void markMissing(String idOrName) {
        ec2.state.missing.add(idOrName);
    }

    public void withdrawType(String instanceType, String zone) {
        ec2.state.withdrawnTypes.computeIfAbsent(zone, key -> new TreeSet<>()).add(instanceType);
    }

    private Subnet subnet(String id, String vpcId, String zone, String cidr, boolean mapPublicIp) {
        return ec2.networks()
                .createSubnet(new Subnet(id, vpcId, zone, cidr, List.of(), null, mapPublicIp, false, Map.of()));
    }

    private Subnet routed(Subnet subnet, String target) {
        var table = ec2.routing().createTable(subnet.vpcId(), false, Map.of());
        table.routes().put(Routing.ANYWHERE, target);
        ec2.routing().associate(table.id(), subnet.id());
        return subnet;
    }
}
