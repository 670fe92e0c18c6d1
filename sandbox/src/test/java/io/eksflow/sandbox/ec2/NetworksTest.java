package io.eksflow.sandbox.ec2;

import static io.eksflow.sandbox.cloudformation.Region.awsError;
import static io.eksflow.sandbox.ec2.Ec2Seeds.STARTING_VPC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eksflow.sandbox.cloudformation.Region;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.Filter;

class NetworksTest {
    private static final String PUBLIC = "subnet-0000000000000000c";

    private final Region region = new Region("us-east-1");
    private final Ec2 ec2 = region.ec2;
    private final Ec2Client client = ec2.client(region.calls);

    @Test
    void subnetsComeInPagesAndMayLackAnIpv4Block() {
        ec2.seeds().ipv6OnlySubnet("subnet-6", STARTING_VPC, "us-east-1a");

        assertThat(client.describeSubnets().nextToken()).isNotNull();
        assertThat(client.describeSubnetsPaginator().subnets())
                .hasSize(5)
                .filteredOn(subnet -> subnet.cidrBlock() == null)
                .hasSize(1);
        assertThatThrownBy(() -> client.describeSubnets(request -> request.maxResults(4)))
                .satisfies(awsError("InvalidParameterValue", "maxResults"));
    }

    @ParameterizedTest
    @CsvSource({
        "10.10.1.0/24,InvalidSubnet.Conflict",
        "10.11.0.0/24,InvalidSubnet.Range",
        "10.10.200.0/29,InvalidSubnet.Range",
        "10.10.200.0,InvalidParameterValue"
    })
    void aSubnetMustFit(String cidr, String code) {
        assertThatThrownBy(() -> ec2.seeds().isolatedSubnet("subnet-1", STARTING_VPC, "us-east-1a", cidr))
                .satisfies(awsError(code, cidr));
    }

    @Test
    void aSubnetIsNormalisedAndLosesFiveAddresses() {
        var subnet = ec2.seeds().isolatedSubnet("subnet-1", STARTING_VPC, "us-east-1a", "10.10.200.5/28");
        var addresses = Stream.generate(() -> ec2.interfaces()
                        .create(subnet.id(), List.of(), "", null, Map.of())
                        .privateIp())
                .limit(11)
                .toList();

        assertThat(subnet.cidr()).isEqualTo("10.10.200.0/28");
        assertThat(addresses).doesNotHaveDuplicates().startsWith("10.10.200.4").endsWith("10.10.200.14");
        assertThatThrownBy(() -> ec2.interfaces().create(subnet.id(), List.of(), "", null, Map.of()))
                .satisfies(awsError("InsufficientFreeAddressesInSubnet", ""));
    }

    @Test
    void aPublicSubnetIsAWayOutOnlyWithAPublicAddress() {
        ec2.seeds().isolatedSubnet("subnet-1", STARTING_VPC, "us-east-1a", "10.10.200.0/24");

        assertThat(ec2.routing().reachesInternet(PUBLIC, true)).isTrue();
        assertThat(ec2.routing().reachesInternet(PUBLIC, false)).isFalse();
        assertThat(ec2.routing().reachesInternet("subnet-1", true)).isFalse();
    }

    @Test
    void aGroupThatARuleNamesGoesOnlyOnceTheRuleIsRevoked() {
        ec2.seeds().securityGroup("sg-1", STARTING_VPC);
        ec2.seeds().securityGroup("sg-2", STARTING_VPC);
        ec2.securityGroups().authorize("sg-2", new SecurityGroup.Rule(false, "-1", 0, 65535, "sg-1", "from one"));
        assertThatThrownBy(() -> client.deleteSecurityGroup(request -> request.groupId("sg-1")))
                .satisfies(awsError("DependencyViolation", "sg-1"));

        var user = client.describeSecurityGroups(request -> request.filters(Filter.builder()
                        .name("ip-permission.group-id")
                        .values("sg-1")
                        .build()))
                .securityGroups()
                .get(0);
        client.revokeSecurityGroupIngress(
                request -> request.groupId(user.groupId()).ipPermissions(user.ipPermissions()));
        client.deleteSecurityGroup(request -> request.groupId("sg-1"));

        assertThat(ec2.liveObjects()).contains("sg-2").doesNotContain("sg-1");
    }

    @ParameterizedTest
    @CsvSource({
        "us-east-1,us-east-1e,use1-az3",
        "ap-northeast-1,ap-northeast-1b,apne1-az1",
        "cn-northwest-1,cn-northwest-1b,cnnw1-az1",
        "us-gov-west-1,us-gov-west-1b,usgw1-az1"
    })
    void zoneIdsFollowTheRegion(String name, String zone, String id) {
        assertThat(Zone.of(name)).contains(new Zone(zone, id));
    }
}
