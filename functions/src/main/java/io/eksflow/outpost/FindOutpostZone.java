package io.eksflow.outpost;

import io.eksflow.run.Progress;
import io.eksflow.run.RunRecords;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import io.eksflow.runtime.StepFailed;

/** Asks for the zone that the Outpost's subnets must name. */
public final class FindOutpostZone implements ExtensionStep {
    private final Platform platform;

    public FindOutpostZone(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Progress advance(PlannedExtension work, StepContext context) {
        new RunRecords(platform, context.run())
                .put(OutpostZone.of(platform.aws(), work.outpostArn())
                        .orElseThrow(() -> new StepFailed(OutpostZone.whyUnknown(work.outpostArn()))));
        return Progress.done();
    }
}
