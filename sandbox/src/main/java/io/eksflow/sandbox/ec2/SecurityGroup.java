package io.eksflow.sandbox.ec2;

import java.util.Map;

/** A security group with its rules by rule ID. */
public record SecurityGroup(
        String id, String vpcId, String name, String description, Map<String, Rule> rules, Map<String, String> tags)
        implements Tagged {

    /** One rule, whose {@code peer} is a CIDR block, a group ID or a prefix list ID. */
    public record Rule(boolean egress, String protocol, int fromPort, int toPort, String peer, String description) {
        static final Rule ALL_OUTBOUND = new Rule(true, "-1", -1, -1, "0.0.0.0/0", "");

        public Rule {
            // EC2 ignores the ports of an all-protocols rule.
            if (protocol.equals("-1")) {
                fromPort = -1;
                toPort = -1;
            }
        }

        /** Descriptions do not tell rules apart. */
        boolean sameTraffic(Rule other) {
            return equals(
                    new Rule(other.egress, other.protocol, other.fromPort, other.toPort, other.peer, description));
        }
    }
}
