package io.eksflow.tests;

import static org.assertj.core.api.Assertions.assertThat;

import io.eksflow.sandbox.kubernetes.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EksctlClusterTest {
    @RegisterExtension
    final World world = World.create();

    @Test
    void hasWorkingNodesAndNothingOfOurs() {
        EksctlCluster.create(world, "legacy").withManagedGroup("edge").withSelfManagedGroup("batch");

        assertThat(world.account().eks().nodes().problems()).isEmpty();
        assertThat(world.account().eks().objects("legacy").all(Kind.NODE)).hasSize(4);
        assertThat(world.dump().toString()).doesNotContain("eksflow");
    }
}
