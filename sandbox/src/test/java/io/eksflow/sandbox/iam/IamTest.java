package io.eksflow.sandbox.iam;

import static io.eksflow.sandbox.cloudformation.Region.reasons;
import static io.eksflow.sandbox.cloudformation.Region.resource;
import static io.eksflow.sandbox.cloudformation.Region.template;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eksflow.sandbox.cloudformation.Region;
import io.eksflow.sandbox.sts.Sts;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.iam.IamClient;
import software.amazon.awssdk.services.iam.model.CreateOpenIdConnectProviderRequest;
import software.amazon.awssdk.services.iam.model.EntityAlreadyExistsException;
import software.amazon.awssdk.services.iam.model.NoSuchEntityException;

class IamTest {
    private static final String TRUST =
            "'AssumeRolePolicyDocument':{'Statement':{'Effect':'Allow','Action':'sts:AssumeRole','Principal':{'Service':{'Fn::Sub':'ec2.${AWS::URLSuffix}'}}}}";
    private static final String ROLE = resource(
            "Role",
            "IAM::Role",
            TRUST + ",'ManagedPolicyArns':[{'Fn::Sub':'arn:${AWS::Partition}:iam::aws:policy/Worker'}]");

    private final Region region = new Region("cn-north-1");
    private final IamClient client = region.iam.client(region.calls);

    @ParameterizedTest
    @CsvSource({
        "cn-north-1,aws-cn,ec2.amazonaws.com.cn",
        "us-gov-west-1,aws-us-gov,ec2.amazonaws.com",
        "eu-west-1,aws,ec2.amazonaws.com"
    })
    void aStackMakesAndRemovesARoleInAnyPartition(String name, String partition, String principal) {
        var other = new Region(name);
        var stack = other.create(
                "a".repeat(100),
                template(ROLE, resource("Profile", "IAM::InstanceProfile", "'Roles':[{'Ref':'Role'}]")));

        var role = other.iam.roleOfProfile(stack.resource("Profile").physicalId).orElseThrow();
        assertThat(role.name()).hasSize(64);
        assertThat(role.arn()).startsWith("arn:" + partition + ":iam::111122223333:role/");
        assertThat(role.hasPolicy("Worker")).isTrue();
        assertThat(role.trusts(principal, "sts:AssumeRole")).isTrue();
        assertThat(role.trusts(principal, "sts:TagSession")).isFalse();
        other.delete(stack.name);
        assertThat(other.iam.liveObjects()).isEmpty();
        assertThat(other.iam.role(role.arn())).isEmpty();
    }

    @Test
    void anotherPartitionsArnIsRefused() {
        assertThat(reasons(region.create("one", template(ROLE.replace("${AWS::Partition}", "aws")))))
                .anyMatch(reason -> reason.contains("is not valid"));
        assertThat(
                        reasons(
                                region.create(
                                        "two",
                                        template(
                                                ROLE,
                                                resource(
                                                        "Policy",
                                                        "IAM::Policy",
                                                        "'PolicyName':'p','Roles':[{'Ref':'Role'}],'PolicyDocument':{'Statement':[{'Effect':'Allow','Action':'s3:Get*','Resource':'arn:aws:s3:::b'}]}")))))
                .anyMatch(reason -> reason.contains("Partition \"aws\" is not valid"));
        assertThat(region.iam.liveObjects()).isEmpty();
    }

    @Test
    void aPolicyExistsUntilItIsMarkedMissing() {
        region.iam.markMissing("arn:aws-cn:iam::aws:policy/Worker");

        assertThat(reasons(region.create("one", template(ROLE))))
                .anyMatch(reason -> reason.contains("does not exist or is not attachable"));
    }

    @Test
    void aNameCollisionRollsBackWithoutTouchingTheOtherRole() {
        var foreign = region.iam.seedRole("arn:aws-cn:iam::111122223333:role/team/Web", null);

        var stack = region.create("one", template(resource("Role", "IAM::Role", TRUST + ",'RoleName':'web'")));

        assertThat(reasons(stack)).anyMatch(reason -> reason.contains("already exists"));
        assertThat(client.getRole(request -> request.roleName("Web")).role().arn())
                .isEqualTo(foreign.arn());
        assertThat(region.iam.principalVisible("arn:aws-cn:iam::111122223333:role/Web"))
                .as("the ARN without its path")
                .isFalse();
    }

    @Test
    void aNewRoleTakesTimeToReachOtherServices() {
        region.kernel.behaviours().set(Iam.PROPAGATION, Duration.ofSeconds(40));
        var arn = region.create("one", template(ROLE))
                .resource("Role")
                .attributes
                .get("Arn")
                .asText();

        assertThat(region.iam.principalVisible(arn)).isFalse();
        region.kernel.timeline().sleep(Duration.ofSeconds(20));
        assertThat(region.iam.principalVisible(arn)).isTrue();
    }

    @Test
    void anIssuerHasOneProvider() {
        var request = CreateOpenIdConnectProviderRequest.builder()
                .url("https://oidc.example/id/1")
                .clientIDList("sts.amazonaws.com")
                .build();
        var arn = client.createOpenIDConnectProvider(request).openIDConnectProviderArn();

        assertThat(arn).isEqualTo("arn:aws-cn:iam::111122223333:oidc-provider/oidc.example/id/1");
        assertThatThrownBy(() -> client.createOpenIDConnectProvider(request))
                .isInstanceOf(EntityAlreadyExistsException.class);
        client.deleteOpenIDConnectProvider(delete -> delete.openIDConnectProviderArn(arn));
        assertThatThrownBy(() -> client.getOpenIDConnectProvider(get -> get.openIDConnectProviderArn(arn)))
                .isInstanceOf(NoSuchEntityException.class);
    }

    @Test
    void aSessionNamesItsRoleUntilItExpires() {
        var sts = new Sts(region.kernel, region.iam);
        var arn = "arn:aws-cn:iam::111122223333:role/team/reader";
        var reply = sts.client(region.calls)
                .assumeRole(
                        request -> request.roleArn(arn).roleSessionName("test").durationSeconds(900));

        assertThat(reply.assumedRoleUser().arn()).isEqualTo("arn:aws-cn:sts::111122223333:assumed-role/reader/test");
        assertThat(sts.session(reply.credentials().accessKeyId()))
                .map(Sts.Session::roleArn)
                .contains(arn);
        region.kernel.timeline().sleep(Duration.ofMinutes(15));
        assertThat(sts.session(reply.credentials().accessKeyId())).isEmpty();
    }
}
