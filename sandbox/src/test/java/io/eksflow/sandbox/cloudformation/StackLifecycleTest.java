package io.eksflow.sandbox.cloudformation;

import static io.eksflow.sandbox.cloudformation.Region.awsError;
import static io.eksflow.sandbox.cloudformation.Region.json;
import static io.eksflow.sandbox.cloudformation.Region.reasons;
import static io.eksflow.sandbox.cloudformation.Region.resource;
import static io.eksflow.sandbox.cloudformation.Region.statuses;
import static io.eksflow.sandbox.cloudformation.Region.template;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.sandbox.cloudformation.Mishaps.Verb;
import io.eksflow.sandbox.ec2.SecurityGroup;
import io.eksflow.sandbox.kernel.Json;
import io.eksflow.sandbox.quotas.Quota;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.cloudformation.model.StackStatus;

class StackLifecycleTest {
    private static final String VPC = resource("VPC", "EC2::VPC", "'CidrBlock':'192.168.0.0/16'");
    private static final String GATEWAY = resource("Gateway", "EC2::InternetGateway", "");
    private static final String ATTACHMENT = resource(
            "Attachment", "EC2::VPCGatewayAttachment", "'VpcId':{'Ref':'VPC'},'InternetGatewayId':{'Ref':'Gateway'}");
    private static final String ADDRESS = resource("IP", "EC2::EIP", "'Domain':'vpc'");
    private static final String NAT =
            "'NAT':{'Type':'AWS::EC2::NatGateway','DependsOn':'Attachment','Properties':{'SubnetId':{'Ref':'Subnet'},'AllocationId':{'Fn::GetAtt':'IP.AllocationId'}}}";
    private static final String NETWORK = template(VPC, subnet("192.168.0.0/19"), GATEWAY, ATTACHMENT, ADDRESS, NAT);
    private static final String EXPORTER = json("{'Resources':{" + VPC
            + "},'Outputs':{'VPC':{'Value':{'Ref':'VPC'},'Export':{'Name':{'Fn::Sub':'${AWS::StackName}::VPC'}}}}}");
    private static final String IMPORTER =
            template(resource("Table", "EC2::RouteTable", "'VpcId':{'Fn::ImportValue':'base::VPC'}"));

    private final Region region = new Region("us-west-2");
    private final Set<String> before = region.ec2.liveObjects();

    private static String subnet(String cidr) {
        return resource(
                "Subnet",
                "EC2::Subnet",
                "'VpcId':{'Ref':'VPC'},'AvailabilityZone':'us-west-2a','CidrBlock':'" + cidr + "'");
    }

    private static String group(String description, int port) {
        return resource(
                "Group",
                "EC2::SecurityGroup",
                "'GroupName':'web','GroupDescription':'%s','VpcId':{'Ref':'VPC'},'SecurityGroupIngress':[{'IpProtocol':'tcp','FromPort':%d,'ToPort':%<d,'CidrIp':'10.0.0.0/8'}]"
                        .formatted(description, port));
    }

    @Test
    void creationTakesItsLongestChainAndDeletionRestoresTheAccount() {
        var stack = region.create("net", NETWORK);

        assertThat(stack.status).isEqualTo(StackStatus.CREATE_COMPLETE);
        assertThat(Duration.between(stack.createdAt, region.kernel.now())).hasSeconds(3 + 3 + 3 + 105);
        region.delete("net");
        assertThat(region.stacks.find("net")).isEmpty();
        assertThat(region.stacks.get(stack.id).status).isEqualTo(StackStatus.DELETE_COMPLETE);
        assertThat(region.ec2.liveObjects()).isEqualTo(before);
    }

    @Test
    void aFailureCancelsItsSiblingsAndRollsEverythingBack() {
        region.quotas.set(Quota.ELASTIC_IPS, 0);

        var stack = region.create("net", NETWORK);

        assertThat(statuses(stack, "net"))
                .containsExactly("CREATE_IN_PROGRESS", "ROLLBACK_IN_PROGRESS", "ROLLBACK_COMPLETE");
        assertThat(stack.events)
                .filteredOn(event -> event.status().equals("CREATE_FAILED"))
                .map(Stack.Event::reason)
                .satisfiesExactly(
                        first -> assertThat(first).contains("maximum number of addresses"),
                        second -> assertThat(second).isEqualTo("Resource creation cancelled"),
                        third -> assertThat(third).isEqualTo("Resource creation cancelled"));
        assertThat(region.ec2.liveObjects()).isEqualTo(before);
        assertThatThrownBy(() -> region.update("net", NETWORK))
                .satisfies(awsError("ValidationError", "ROLLBACK_COMPLETE state and can not be updated"));
        assertThatThrownBy(() -> region.start("net", NETWORK)).satisfies(awsError("AlreadyExistsException", "net"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4, 7, 60})
    void deletingDuringCreationLeavesNothing(int seconds) {
        var stack = region.start("net", NETWORK);
        region.kernel.timeline().sleep(Duration.ofSeconds(seconds));

        region.delete("net");

        assertThat(statuses(stack, "net"))
                .containsExactly("CREATE_IN_PROGRESS", "DELETE_IN_PROGRESS", "DELETE_COMPLETE");
        assertThat(region.ec2.liveObjects()).isEqualTo(before);
    }

    @Test
    void aCreateOnlyChangeReplacesTheResourceAndCleansUpTheOldOne() {
        var stack = region.create("net", template(VPC, subnet("192.168.0.0/19")));
        var old = stack.resource("Subnet").physicalId;

        region.update("net", template(VPC, subnet("192.168.32.0/19")));

        assertThat(statuses(stack, "net"))
                .endsWith("UPDATE_IN_PROGRESS", "UPDATE_COMPLETE_CLEANUP_IN_PROGRESS", "UPDATE_COMPLETE");
        assertThat(region.ec2
                        .networks()
                        .subnet(stack.resource("Subnet").physicalId)
                        .cidr())
                .isEqualTo("192.168.32.0/19");
        assertThat(region.ec2.liveObjects()).doesNotContain(old);
    }

    @Test
    void aReplacementIsBuiltWhileTheOldResourceStillStands() {
        var stack = region.create("net", template(VPC, subnet("192.168.0.0/19")));
        var created = region.ec2.liveObjects();

        assertThat(region.update("net", template(VPC, subnet("192.168.0.0/20"))))
                .isEqualTo(StackStatus.UPDATE_ROLLBACK_COMPLETE);

        assertThat(reasons(stack)).anyMatch(reason -> reason.contains("conflicts with another subnet"));
        assertThat(region.ec2.liveObjects()).isEqualTo(created).contains(stack.resource("Subnet").physicalId);
    }

    @Test
    void aNamedResourceCannotBeReplacedUnderItsName() {
        var stack = region.create("net", template(VPC, group("one", 80)));

        assertThat(region.update("net", template(VPC, group("two", 80))))
                .isEqualTo(StackStatus.UPDATE_ROLLBACK_COMPLETE);
        assertThat(reasons(stack)).anyMatch(reason -> reason.contains("custom-named resource requires replacing"));
    }

    @Test
    void aFailedUpdateUndoesChangesAndAdditions() {
        var first = template(VPC, group("one", 80));
        var stack = region.create("net", first);
        var created = region.ec2.liveObjects();
        region.stacks.mishaps().fail(Mishaps.on(Verb.CREATE, "net", "Subnet"), "no room");

        assertThat(region.update("net", template(VPC, group("one", 443), ADDRESS, subnet("192.168.0.0/19"))))
                .isEqualTo(StackStatus.UPDATE_ROLLBACK_COMPLETE);

        assertThat(region.ec2.liveObjects()).isEqualTo(created);
        assertThat(stack.resources).containsOnlyKeys("VPC", "Group");
        assertThat(region.client
                        .getTemplate(request -> request.stackName("net"))
                        .templateBody())
                .isEqualTo(first);
        assertThat(region.ec2
                        .securityGroups()
                        .get(stack.resource("Group").physicalId)
                        .rules()
                        .values())
                .filteredOn(rule -> !rule.egress())
                .map(SecurityGroup.Rule::fromPort)
                .containsExactly(80);
    }

    @Test
    void aRollbackThatFailsLeavesAStackThatCanOnlyBeDeleted() {
        region.create("net", template(VPC, group("one", 80)));
        region.stacks
                .mishaps()
                .fail(Mishaps.on(Verb.UPDATE, "net", "Group"), "denied")
                .always();

        assertThat(region.update("net", template(VPC, group("one", 443), ADDRESS)))
                .isEqualTo(StackStatus.UPDATE_ROLLBACK_FAILED);

        region.delete("net");
        assertThat(region.ec2.liveObjects()).isEqualTo(before);
    }

    @Test
    void aForeignInterfaceFailsTheDeleteOnlyAfterAWhile() {
        var stack = region.create("net", template(VPC, subnet("192.168.0.0/19")));
        var foreign = region.ec2
                .interfaces()
                .create(stack.resource("Subnet").physicalId, List.of(), "left behind", null, Map.of());

        region.delete("net");

        assertThat(stack.status).isEqualTo(StackStatus.DELETE_FAILED);
        assertThat(stack.statusReason).contains("[Subnet]");
        assertThat(Duration.between(stack.createdAt, region.kernel.now())).isGreaterThan(Duration.ofMinutes(15));
        region.ec2.interfaces().delete(foreign.id());
        region.delete("net");
        assertThat(region.ec2.liveObjects()).isEqualTo(before);
    }

    @Test
    void aMissingExportFailsNoResource() {
        var stack = region.create("user", IMPORTER);

        assertThat(stack.status).isEqualTo(StackStatus.ROLLBACK_COMPLETE);
        assertThat(stack.events).allMatch(event -> event.logicalId().equals("user"));
        assertThat(reasons(stack)).contains("No export named base::VPC found. Rollback requested by user.");
    }

    @Test
    void anImportedExportCanNeitherGoNorChange() {
        var base = region.create("base", EXPORTER);
        region.create("user", IMPORTER);

        region.delete("base");
        assertThat(base.status).isEqualTo(StackStatus.CREATE_COMPLETE);
        assertThat(base.statusReason).isEqualTo("Export base::VPC cannot be deleted as it is in use by user");
        assertThat(region.update("base", EXPORTER.replace("192.168", "10.20")))
                .isEqualTo(StackStatus.UPDATE_ROLLBACK_COMPLETE);

        region.delete("user");
        region.delete("base");
        assertThat(region.ec2.liveObjects()).isEqualTo(before);
    }

    @Test
    void subnetsTakeBlocksFromTheRangeThatTheVpcWasGiven() {
        var stack = region.create(
                "net",
                template(
                        VPC,
                        subnet("192.168.0.0/19"),
                        resource(
                                "Range",
                                "EC2::VPCCidrBlock",
                                "'VpcId':{'Ref':'VPC'},'AmazonProvidedIpv6CidrBlock':true"),
                        "'Block':{'Type':'AWS::EC2::SubnetCidrBlock','DependsOn':['Range'],'Properties':{'SubnetId':{'Ref':'Subnet'},'Ipv6CidrBlock':"
                                + "{'Fn::Select':[2,{'Fn::Cidr':[{'Fn::Select':[0,{'Fn::GetAtt':['VPC','Ipv6CidrBlocks']}]},8,64]}]}}}"));

        assertThat(region.ec2
                        .networks()
                        .subnet(stack.resource("Subnet").physicalId)
                        .ipv6Cidrs())
                .containsExactly("2001:db8:1:2::/64");
        region.delete("net");
        assertThat(region.ec2.liveObjects()).isEqualTo(before);
    }

    @Test
    void stateSurvivesBeingSaved() {
        var state = new CloudFormationState();
        state.stacks.add(region.create("net", NETWORK));

        for (Object original : List.of(state, region.ec2.state())) {
            JsonNode saved = Json.MAPPER.valueToTree(original);
            assertThat(Json.MAPPER.<JsonNode>valueToTree(Json.MAPPER.convertValue(saved, original.getClass())))
                    .isEqualTo(saved);
        }
    }
}
