package io.eksflow.sandbox.autoscaling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eksflow.sandbox.account.TestCluster;
import io.eksflow.sandbox.ec2.Ec2Seeds;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.autoscaling.AutoScalingClient;
import software.amazon.awssdk.services.autoscaling.model.AutoScalingGroup;
import software.amazon.awssdk.services.autoscaling.model.LimitExceededException;
import software.amazon.awssdk.services.autoscaling.model.LoadBalancerTargetGroupState;
import software.amazon.awssdk.services.autoscaling.model.Tag;
import software.amazon.awssdk.services.autoscaling.model.TagDescription;

class AutoScalingTest {
    private static final String WEB =
            "arn:aws:elasticloadbalancing:us-west-2:111122223333:targetgroup/web/0000000000000001";

    private final TestCluster demo = new TestCluster().withOwnNodes();
    private final AutoScalingClient client = demo.account.autoScaling(demo.calls);

    @Test
    void targetsAreCheckedBeforeTheyAreHealthyAndDrainedBeforeTheyGo() {
        attach(WEB);
        demo.pass(10);
        assertThat(health()).containsExactly("initial", "initial");
        demo.pass(90);
        assertThat(health()).containsExactly("healthy", "healthy");

        client.detachLoadBalancerTargetGroups(r -> r.autoScalingGroupName("own").targetGroupARNs(WEB));
        demo.pass(290);
        assertThat(health()).containsExactly("draining", "draining");
        assertThat(demo.account.autoScaling().attachments().of("own"))
                .extracting(LoadBalancerTargetGroupState::state)
                .containsExactly("Removing");
        demo.drain();
        assertThat(health()).isEmpty();
        assertThat(group().targetGroupARNs()).isEmpty();
    }

    @Test
    void onlyInstanceTargetGroupsOfTheSameVpcAttach() {
        demo.account.balancing().addTargetGroup(WEB + "a", Ec2Seeds.STARTING_VPC, "ip");
        demo.account.balancing().addTargetGroup(WEB + "b", "vpc-0000000000000000b", "instance");

        for (String suffix : List.of("a", "b", "c")) {
            assertThatThrownBy(() -> attach(WEB + suffix)).hasMessageContaining("Provided Target Groups");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStackUpdateMayUndoWhatWasDoneBesideIt(boolean undoes) {
        demo.kernel.behaviours().set(AutoScaling.STACK_UPDATE_RESTORES_SIZES, undoes);
        demo.kernel.behaviours().set(AutoScaling.STACK_UPDATE_DROPS_ATTACHMENTS, undoes);
        attach(WEB);
        client.updateAutoScalingGroup(r -> r.autoScalingGroupName("own").minSize(5));

        demo.account
                .cloudFormation(demo.calls)
                .updateStack(r -> r.stackName("own")
                        .usePreviousTemplate(true)
                        .tags(software.amazon.awssdk.services.cloudformation.model.Tag.builder()
                                .key("team")
                                .value("ml")
                                .build()));
        demo.drain();

        assertThat(group().tags()).extracting(TagDescription::key).contains("team");
        assertThat(demo.readyNodes()).isEqualTo(undoes ? 2 : 5);
        assertThat(group().targetGroupARNs()).hasSize(undoes ? 0 : 1);
    }

    @Test
    void aTerminatedInstanceIsReplacedAndItsPodsAreLost() {
        demo.account.eks().scheduler("demo").deploy("shop", "web", 2);
        String victim = group().instances().get(0).instanceId();

        client.terminateInstanceInAutoScalingGroup(r -> r.instanceId(victim).shouldDecrementDesiredCapacity(false));
        demo.drain();

        assertThat(group().instances())
                .hasSize(2)
                .noneMatch(instance -> instance.instanceId().equals(victim));
        assertThat(demo.readyNodes()).isEqualTo(2);
        assertThat(demo.account.eks().objects("demo").killedPods())
                .singleElement()
                .asString()
                .startsWith("shop/web-");
    }

    @Test
    void tagsAreLimitedByCallAndByGroup() {
        assertThatThrownBy(() -> tag(0, 26)).hasMessageContaining("25");
        tag(0, 25);
        tag(25, 50);
        tag(0, 1);
        assertThatThrownBy(() -> tag(50, 51)).isInstanceOf(LimitExceededException.class);
    }

    private void tag(int from, int to) {
        client.createOrUpdateTags(r -> r.tags(IntStream.range(from, to)
                .mapToObj(i -> Tag.builder()
                        .resourceId("own")
                        .resourceType("auto-scaling-group")
                        .key("k" + i)
                        .value("")
                        .propagateAtLaunch(false)
                        .build())
                .toList()));
    }

    private void attach(String arn) {
        client.attachLoadBalancerTargetGroups(r -> r.autoScalingGroupName("own").targetGroupARNs(arn));
    }

    private List<String> health() {
        return demo
                .account
                .elbv2(demo.calls)
                .describeTargetHealth(r -> r.targetGroupArn(WEB))
                .targetHealthDescriptions()
                .stream()
                .map(target -> target.targetHealth().stateAsString())
                .toList();
    }

    private AutoScalingGroup group() {
        return client.describeAutoScalingGroups(r -> r.autoScalingGroupNames("own"))
                .autoScalingGroups()
                .get(0);
    }
}
