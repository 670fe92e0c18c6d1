package io.eksflow.tests.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.eksflow.sandbox.cloudformation.StackBehaviours;
import io.eksflow.sandbox.eks.EksBehaviours;
import io.eksflow.tests.EksctlCluster;
import io.eksflow.tests.World;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import software.amazon.awssdk.services.cloudformation.model.Stack;
import software.amazon.awssdk.services.eks.model.ResourceNotFoundException;

/** The sandbox's lagging reads, which the simulation relies on. */
class StaleReadsTest {
    private static final Duration LAG = Duration.ofSeconds(5);
    private static final String TEMPLATE =
            "{\"Resources\":{\"%s\":{\"Type\":\"AWS::CloudFormation::WaitConditionHandle\"}}}";

    @RegisterExtension
    final World world = World.create();

    @Test
    void describeStacksMissesACreationAnUpdateAndADeletionForAWhile() {
        world.kernel().behaviours().set(StackBehaviours.READ_LAG, LAG);
        settle();
        var stacks = world.aws().cloudFormation();

        stacks.createStack(r -> r.stackName("shop").templateBody(TEMPLATE.formatted("First")));
        assertThat(statuses()).isEmpty();
        assertThatThrownBy(() -> stacks.describeStacks(r -> r.stackName("shop")))
                .hasMessageContaining("does not exist");
        settle();

        stacks.updateStack(r -> r.stackName("shop").templateBody(TEMPLATE.formatted("Second")));
        assertThat(statuses()).containsExactly("CREATE_COMPLETE");
        settle();

        stacks.deleteStack(r -> r.stackName("shop"));
        world.kernel().timeline().drain();
        assertThat(statuses()).hasSize(1);
        settle();
        assertThat(statuses()).isEmpty();
    }

    @Test
    void eksDescribesAndListsAreBehindItsWrites() {
        world.kernel().behaviours().set(EksBehaviours.READ_LAG, LAG);
        EksctlCluster.create(world, "demo");
        var eks = world.aws().eks();
        String role = ClusterFile.ROLES + "auditors";

        eks.createAccessEntry(r -> r.clusterName("demo").principalArn(role));

        assertThat(eks.listAccessEntries(r -> r.clusterName("demo")).accessEntries())
                .doesNotContain(role);
        assertThatThrownBy(
                        () -> eks.describeAccessEntry(r -> r.clusterName("demo").principalArn(role)))
                .isInstanceOf(ResourceNotFoundException.class);
        settle();
        assertThat(eks.listAccessEntries(r -> r.clusterName("demo")).accessEntries())
                .contains(role);
    }

    private List<String> statuses() {
        return world.aws().cloudFormation().describeStacks().stacks().stream()
                .map(Stack::stackStatusAsString)
                .toList();
    }

    private void settle() {
        world.kernel().timeline().drain();
        world.sleep(LAG.plusSeconds(1));
    }
}
