package io.eksflow.nodegroup;

import io.eksflow.config.NodeGroup;
import io.eksflow.run.StepContext;

/** Which nodegroup a step is for. */
record GroupRef(String name, String stackName) {
    NodeGroup in(StepContext context) {
        return context.config().nodeGroup(name).orElseThrow();
    }
}
