package io.eksflow.identity;

import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import io.eksflow.runtime.StepFailed;
import io.eksflow.runtime.TryAgain;
import io.eksflow.survey.Clusters;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Creates or updates access entries, and their policies. */
public final class PutAccessEntry implements Step<PutAccessEntry.Entries> {
    /**
     * @param successors when the step takes administrator access away, the people of whom one must have it first
     * @param bootstrap whether these are the cluster's first administrators
     */
    record Entries(List<WantedEntry> entries, List<String> successors, boolean bootstrap) {}

    private final Platform platform;

    public PutAccessEntry(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<Entries> workType() {
        return Entries.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(5);
    }

    @Override
    public Progress advance(Entries work, StepContext context) {
        var entries = new AccessEntries(platform, context.cluster());
        if (!work.successors().isEmpty() && work.successors().stream().noneMatch(entries::isAdministrator)) {
            return Progress.waiting("it stays an administrator until another person is one, such as "
                    + work.successors().get(0));
        }
        // One mistyped administrator must not keep the others out.
        List<RuntimeException> failures = new ArrayList<>();
        for (WantedEntry wanted : work.entries()) {
            try {
                put(entries, wanted, context);
            } catch (TryAgain | StepFailed e) {
                failures.add(e);
            }
        }
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
        if (work.bootstrap()) {
            Bootstrap.markDone(platform, new Clusters(platform).require(context.cluster()));
        }
        return Progress.done();
    }

    private static void put(AccessEntries entries, WantedEntry wanted, StepContext context) {
        LiveEntry live = entries.find(wanted.principal())
                .orElseGet(() -> Propagation.patiently(
                        wanted.principal(), context, () -> Settling.call(() -> entries.create(wanted))));
        if (!live.entry().type().equals(wanted.entry().type())) {
            throw new StepFailed(
                    "%s already has an entry of type %s, and needs one of type %s; use another principal, or delete that entry"
                            .formatted(
                                    wanted.principal(),
                                    live.entry().type(),
                                    wanted.entry().type()));
        }
        Settling.run(() -> entries.update(live, wanted));
    }
}
