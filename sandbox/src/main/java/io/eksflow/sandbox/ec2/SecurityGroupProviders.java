package io.eksflow.sandbox.ec2;

import io.eksflow.sandbox.cloudformation.Operation;
import io.eksflow.sandbox.cloudformation.PromptProvider;
import io.eksflow.sandbox.cloudformation.Properties;
import io.eksflow.sandbox.cloudformation.ResourceProvider;
import io.eksflow.sandbox.cloudformation.ResourceType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Stack resources for security groups and their rules. */
record SecurityGroupProviders(Ec2 ec2) {
    List<ResourceProvider> all() {
        return List.of(
                new PromptProvider(
                        ResourceType.named("AWS::EC2::SecurityGroup")
                                .withName("GroupName")
                                .withCreateOnly("GroupDescription", "VpcId")
                                .withMutable("SecurityGroupIngress", "SecurityGroupEgress")
                                .withTags()
                                .withAttributes("GroupId", "VpcId"),
                        this::createGroup,
                        this::updateGroup,
                        operation -> ec2.securityGroups().delete(operation.physicalId())),
                ruleProvider("AWS::EC2::SecurityGroupIngress", false),
                ruleProvider("AWS::EC2::SecurityGroupEgress", true));
    }

    private ResourceProvider ruleProvider(String type, boolean egress) {
        return new PromptProvider(
                ResourceType.named(type)
                        .withCreateOnly("GroupId", "IpProtocol", "FromPort", "ToPort")
                        .withCreateOnly(peerFields(egress))
                        .withMutable("Description"),
                operation -> operation.created(
                        authorize(operation.properties().text("GroupId"), rule(operation.properties(), egress))),
                operation -> rulesOf(operation).replace(operation.physicalId(), rule(operation.properties(), egress)),
                operation -> rulesOf(operation).remove(operation.physicalId()));
    }

    private Map<String, SecurityGroup.Rule> rulesOf(Operation operation) {
        return ec2.securityGroups().get(operation.properties().text("GroupId")).rules();
    }

    private void createGroup(Operation operation) {
        var properties = operation.properties();
        var group = ec2.securityGroups()
                .create(
                        properties.text("VpcId"),
                        properties.optionalText("GroupName").orElseGet(() -> operation.generatedName(255)),
                        properties.text("GroupDescription"),
                        StackTags.wanted(operation));
        operation.created(group.id());
        operation.attribute("GroupId", group.id());
        operation.attribute("VpcId", group.vpcId());
        inlineRules(properties).forEach(rule -> authorize(group.id(), rule));
    }

    private void updateGroup(Operation operation) {
        var id = operation.physicalId();
        inlineRules(operation.previous()).forEach(rule -> ec2.securityGroups().revoke(id, rule));
        inlineRules(operation.properties()).forEach(rule -> authorize(id, rule));
        StackTags.update(ec2, id, operation);
    }

    /** CloudFormation drops a group's allow-all outbound rule when it adds an outbound rule of its own. */
    private String authorize(String groupId, SecurityGroup.Rule rule) {
        if (rule.egress()) {
            ec2.securityGroups().get(groupId).rules().values().remove(SecurityGroup.Rule.ALL_OUTBOUND);
        }
        return ec2.securityGroups().authorize(groupId, rule);
    }

    private static Stream<SecurityGroup.Rule> inlineRules(Properties group) {
        return Stream.of(false, true).flatMap(egress -> {
            var fields = Stream.concat(
                            Stream.of("IpProtocol", "FromPort", "ToPort", "Description"), Stream.of(peerFields(egress)))
                    .toArray(String[]::new);
            return group.objects(egress ? "SecurityGroupEgress" : "SecurityGroupIngress", fields).stream()
                    .map(properties -> rule(properties, egress));
        });
    }

    private static SecurityGroup.Rule rule(Properties properties, boolean egress) {
        return new SecurityGroup.Rule(
                egress,
                properties.text("IpProtocol").toLowerCase(Locale.ROOT),
                properties.optionalInteger("FromPort").orElse(-1),
                properties.optionalInteger("ToPort").orElse(-1),
                properties.oneOf(peerFields(egress)),
                properties.optionalText("Description").orElse(""));
    }

    private static String[] peerFields(boolean egress) {
        var side = egress ? "Destination" : "Source";
        return new String[] {"CidrIp", "CidrIpv6", side + "SecurityGroupId", side + "PrefixListId"};
    }
}
