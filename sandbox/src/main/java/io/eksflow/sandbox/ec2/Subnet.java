package io.eksflow.sandbox.ec2;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A subnet. An IPv6-only one has no {@code cidr}. */
public record Subnet(
        String id,
        String vpcId,
        String zone,
        @Nullable String cidr,
        List<String> ipv6Cidrs,
        @Nullable String outpostArn,
        boolean mapPublicIp,
        boolean assignIpv6,
        Map<String, String> tags)
        implements Tagged {

    Stream<String> blocks() {
        return Stream.concat(Stream.ofNullable(cidr), ipv6Cidrs.stream());
    }
}
