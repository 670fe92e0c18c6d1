package io.eksflow.identity;

import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import java.time.Duration;

/** Deletes one access entry of ours. */
public final class RemoveAccessEntry implements Step<RemoveAccessEntry.Removal> {
    record Removal(String principal) {}

    private final Platform platform;

    public RemoveAccessEntry(Platform platform) {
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
        var entries = new AccessEntries(platform, context.cluster());
        if (entries.purposeOf(work.principal()).isPresent()) {
            Settling.run(() -> entries.delete(work.principal()));
        }
        return Progress.done();
    }
}
