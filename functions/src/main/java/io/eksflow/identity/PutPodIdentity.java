package io.eksflow.identity;

import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import java.time.Duration;
import java.util.Optional;

/** Creates or updates one pod identity association. */
public final class PutPodIdentity implements Step<Association> {
    private final Platform platform;

    public PutPodIdentity(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<Association> workType() {
        return Association.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(10);
    }

    @Override
    public Progress advance(Association work, StepContext context) {
        var associations = new Associations(platform, context.cluster());
        Association wanted = work.withRole(work.role().resolve(platform));
        Optional<Associations.Live> live = associations.find(wanted.namespace(), wanted.account());
        return Propagation.patiently(wanted.role().shown(), context, () -> {
            Settling.run(() -> live.ifPresentOrElse(
                    found -> associations.update(found, wanted), () -> associations.create(wanted)));
            return Progress.done();
        });
    }
}
