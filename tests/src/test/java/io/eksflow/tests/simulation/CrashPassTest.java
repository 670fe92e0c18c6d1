package io.eksflow.tests.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CrashPassTest {
    @Test
    void aCrashAfterAnyCallOfAFullLifeIsRiddenOut() {
        CrashPass.Summary summary = new CrashPass(Shape.FULL_IN_OWN_VPC).run();

        System.out.printf("Crashed after each of %,d calls, in %d lives%n", summary.calls(), summary.lives());
        assertThat(summary.missed()).isEmpty();
        assertThat(summary.calls()).isGreaterThan(1000);
    }
}
