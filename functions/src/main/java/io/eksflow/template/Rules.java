package io.eksflow.template;

/** The protocol and ports of security group rules. */
final class Rules {
    static final String GROUP = "AWS::EC2::SecurityGroup";
    static final String INGRESS = "AWS::EC2::SecurityGroupIngress";
    static final String EGRESS = "AWS::EC2::SecurityGroupEgress";
    static final String SOURCE_GROUP = "SourceSecurityGroupId";

    private Rules() {}

    static Fields everything(String description) {
        return new Fields().with("Description", description).with("IpProtocol", "-1");
    }

    static Fields https(String description) {
        return tcp(443, 443, description);
    }

    static Fields highPorts(String description) {
        return tcp(1025, 65535, description);
    }

    static Fields ssh() {
        return tcp(22, 22, "SSH");
    }

    private static Fields tcp(int from, int to, String description) {
        return new Fields()
                .with("Description", description)
                .with("IpProtocol", "tcp")
                .with("FromPort", from)
                .with("ToPort", to);
    }
}
