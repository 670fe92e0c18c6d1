package io.eksflow.addon;

import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import io.eksflow.runtime.StepFailed;
import java.time.Duration;

/** Waits for an addon to be ACTIVE, unless its pods have nowhere to run. */
public final class AwaitAddon implements Step<AwaitAddon.Health> {
    record Health(String name, Room room) {}

    private final Platform platform;

    public AwaitAddon(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<Health> workType() {
        return Health.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(20);
    }

    @Override
    public Progress advance(Health work, StepContext context) {
        LiveAddon live =
                new Addons(platform, context.cluster()).find(work.name()).orElse(null);
        if (live == null) {
            return Progress.waiting("EKS does not show the addon");
        }
        if (live.is(LiveAddon.ACTIVE)) {
            return Progress.done();
        }
        if (!live.is(LiveAddon.CREATING, LiveAddon.UPDATING, LiveAddon.DEGRADED)) {
            throw new StepFailed(live.describe());
        }
        return work.room()
                .excuse(live, platform, context.cluster())
                .<Progress>map(reason ->
                        Progress.doneWithWarning("addon %s is %s, and stays DEGRADED until its pods can run: %s"
                                .formatted(work.name(), live.status(), reason)))
                .orElse(Progress.waiting(live.describe()));
    }
}
