package io.eksflow.sandbox.autoscaling;

import software.amazon.awssdk.services.autoscaling.model.LifecycleState;

/** An instance of an Auto Scaling group, and what it was made from. */
public record Machine(
        String id,
        String group,
        String subnetId,
        String zone,
        String dnsName,
        Recipe recipe,
        LifecycleState lifecycle) {
    Machine in(LifecycleState next) {
        return new Machine(id, group, subnetId, zone, dnsName, recipe, next);
    }

    public boolean leaving() {
        return lifecycle == LifecycleState.TERMINATING;
    }
}
