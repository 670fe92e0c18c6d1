package io.eksflow.identity;

import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import java.time.Duration;

/** Deletes one pod identity association of ours. */
public final class RemovePodIdentity implements Step<RemovePodIdentity.Removal> {
    record Removal(String associationId) {}

    private final Platform platform;

    public RemovePodIdentity(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<Removal> workType() {
        return Removal.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(5);
    }

    @Override
    public Progress advance(Removal work, StepContext context) {
        var associations = new Associations(platform, context.cluster());
        associations
                .describe(work.associationId())
                .filter(live -> live.isOurs(context.cluster()))
                .ifPresent(live -> associations.delete(live.id()));
        return Progress.done();
    }
}
