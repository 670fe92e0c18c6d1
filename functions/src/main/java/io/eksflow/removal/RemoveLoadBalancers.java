package io.eksflow.removal;

import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** Deletes the cluster's load balancers. It runs once the nodes, and the controllers on them, are gone. */
public final class RemoveLoadBalancers implements Step<Remains> {
    private static final Duration LEAST_PAUSE = Duration.ofSeconds(10);

    private final Platform platform;

    public RemoveLoadBalancers(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<Remains> workType() {
        return Remains.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(20);
    }

    @Override
    public Progress advance(Remains work, StepContext context) {
        platform.bucket().put(Remains.keyOf(context.cluster()), work);
        List<String> found =
                new LoadBalancers(platform, context.cluster(), Objects.requireNonNull(work.vpcId())).sweep();
        return found.isEmpty()
                ? Progress.done()
                : Progress.waiting(found.get(0) + " is still there").atLeast(LEAST_PAUSE);
    }
}
