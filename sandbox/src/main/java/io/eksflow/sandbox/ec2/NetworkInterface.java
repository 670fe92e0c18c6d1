package io.eksflow.sandbox.ec2;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A network interface.
 *
 * @param type EC2's interface type, such as "interface" or "nat_gateway"
 * @param attachedTo the ID or ARN of what holds it; null when it is available
 */
public record NetworkInterface(
        String id,
        String vpcId,
        String subnetId,
        String privateIp,
        List<String> groupIds,
        String type,
        String description,
        @Nullable String attachedTo,
        Map<String, String> tags)
        implements Tagged {

    boolean onInstance() {
        return attachedTo != null && attachedTo.startsWith("i-");
    }
}
