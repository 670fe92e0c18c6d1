package io.eksflow.sandbox.ec2;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** CIDR arithmetic. */
final class Cidrs {
    private Cidrs() {}

    /** The block that the text names, with host bits cleared as EC2 does. */
    static IPAddress block(String cidr) {
        var address = new IPAddressString(cidr).getAddress();
        if (address == null
                || !address.isPrefixed()
                || !cidr.matches("(\\d+(\\.\\d+){3}|[0-9a-fA-F:]+:[0-9a-fA-F]*)/\\d+")) {
            throw Ec2Errors.error(
                    "InvalidParameterValue",
                    "Value (" + cidr + ") for parameter cidrBlock is invalid. This is not a valid CIDR block.");
        }
        return address.toPrefixBlock();
    }

    static boolean overlap(String one, String other) {
        return contains(one, other) || contains(other, one);
    }

    static boolean contains(String outer, String inner) {
        return block(outer).contains(block(inner));
    }

    static boolean usableIpv4(String cidr) {
        var block = block(cidr);
        return block.isIPv4() && block.getPrefixLength() >= 16 && block.getPrefixLength() <= 28;
    }

    /** AWS keeps the first four addresses of a subnet and the last. */
    static int hostCount(String cidr) {
        return block(cidr).getCount().intValue() - 5;
    }

    /** Every usable address, starting at the one with this index and wrapping round. */
    static Stream<String> hosts(String cidr, int first) {
        var network = block(cidr).getLower().withoutPrefixLength();
        int count = hostCount(cidr);
        return IntStream.range(0, count)
                .mapToObj(i -> network.increment(4L + (first + i) % count).toString());
    }

    static String normal(String cidr) {
        return block(cidr).toCanonicalString();
    }

    static Optional<String> privateRange(String cidr) {
        return Stream.of("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")
                .filter(range -> contains(range, cidr))
                .findFirst();
    }
}
