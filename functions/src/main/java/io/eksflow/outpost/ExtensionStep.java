package io.eksflow.outpost;

import io.eksflow.run.Step;
import java.time.Duration;

/** A step of the extension. */
interface ExtensionStep extends Step<PlannedExtension> {
    @Override
    default Class<PlannedExtension> workType() {
        return PlannedExtension.class;
    }

    @Override
    default Duration deadline() {
        return Duration.ofMinutes(30);
    }
}
