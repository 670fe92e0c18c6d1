package io.eksflow.sandbox.ec2;

import io.eksflow.sandbox.quotas.Quota;
import java.util.List;
import java.util.Map;

/** NAT gateways, which go from pending to available and from deleting to deleted. */
public final class NatGateways {
    static final String TYPE = "AWS::EC2::NatGateway";

    private final Ec2 ec2;
    private final Ec2State state;

    NatGateways(Ec2 ec2) {
        this.ec2 = ec2;
        state = ec2.state;
    }

    public NatGateway get(String id) {
        return Ec2Errors.existing(state.natGateways, id);
    }

    /** Starts deleting; the address stays held until that ends. */
    public void delete(String id) {
        if (get(id).gone()) {
            return;
        }
        state.natGateways.put(id, get(id).in("deleting"));
        ec2.kernel.timeline().after(ec2.kernel.durations().delete(TYPE), () -> {
            ec2.interfaces().remove(get(id).interfaceId());
            state.natGateways.put(id, get(id).in("deleted"));
        });
    }

    NatGateway create(String subnetId, String allocationId, Map<String, String> tags) {
        var subnet = ec2.networks().subnet(subnetId);
        var address = ec2.addresses().get(allocationId);
        var checkedTags = Tags.checked(tags);
        if (subnet.outpostArn() != null) {
            throw Ec2Errors.invalid("NAT gateways cannot be created in the Outpost subnet " + subnetId);
        }
        if (address.associationId() != null) {
            throw Ec2Errors.error(
                    "Resource.AlreadyAssociated", "Elastic IP address [" + allocationId + "] is already associated");
        }
        long inZone = state.natGateways.values().stream()
                .filter(other -> !other.gone()
                        && ec2.networks().subnet(other.subnetId()).zone().equals(subnet.zone()))
                .count();
        ec2.checkQuota(Quota.NAT_GATEWAYS_PER_ZONE, inZone, "NatGatewayLimitExceeded", "NAT gateways");
        var id = ec2.newId("nat");
        var holder = ec2.interfaces()
                .create(subnetId, List.of(), "nat_gateway", "Interface for NAT Gateway " + id, id, Map.of());
        ec2.addresses().associate(allocationId, holder.id());
        var gateway = new NatGateway(
                id, subnet.vpcId(), subnetId, allocationId, address.publicIp(), holder.id(), "pending", checkedTags);
        state.natGateways.put(id, gateway);
        return gateway;
    }

    void makeAvailable(String id) {
        var gateway = get(id);
        if (!ec2.routing().hasGateway(gateway.vpcId())) {
            throw Ec2Errors.error(
                    "Gateway.NotAttached", "Network " + gateway.vpcId() + " has no Internet gateway attached");
        }
        state.natGateways.put(id, gateway.in("available"));
    }
}
