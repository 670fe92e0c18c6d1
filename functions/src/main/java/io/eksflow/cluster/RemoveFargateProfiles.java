package io.eksflow.cluster;

import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import java.time.Duration;
import java.util.List;
import software.amazon.awssdk.services.eks.model.FargateProfileStatus;

/** Deletes Fargate profiles, one after another. */
public final class RemoveFargateProfiles implements Step<RemoveFargateProfiles.Names> {
    record Names(List<String> names) {}

    private final Platform platform;

    public RemoveFargateProfiles(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<Names> workType() {
        return Names.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(60);
    }

    @Override
    public Progress advance(Names work, StepContext context) {
        var profiles = new FargateProfiles(platform, context.cluster());
        for (String name : work.names()) {
            var live = profiles.find(name).orElse(null);
            if (live != null) {
                if (live.status() != FargateProfileStatus.DELETING) {
                    profiles.delete(live);
                }
                return Progress.waiting(FargateProfiles.statusOf(live));
            }
        }
        return Progress.done();
    }
}
