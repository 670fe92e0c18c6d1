package io.eksflow.sandbox.ec2;

import java.util.Map;

/** A public NAT gateway. It holds its address until its state is "deleted". */
public record NatGateway(
        String id,
        String vpcId,
        String subnetId,
        String allocationId,
        String publicIp,
        String interfaceId,
        String state,
        Map<String, String> tags)
        implements Tagged {

    NatGateway in(String newState) {
        return new NatGateway(id, vpcId, subnetId, allocationId, publicIp, interfaceId, newState, tags);
    }

    boolean gone() {
        return state.equals("deleted");
    }
}
