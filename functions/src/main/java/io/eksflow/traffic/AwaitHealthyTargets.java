package io.eksflow.traffic;

import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import io.eksflow.runtime.StepFailed;
import io.eksflow.scaling.NodegroupRef;
import io.eksflow.scaling.ScalingGroup;
import io.eksflow.scaling.ScalingGroups;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Waits until a nodegroup's own instances are healthy in its target groups. Other targets do not count. */
public final class AwaitHealthyTargets implements Step<AwaitHealthyTargets.Wanted> {
    public record Wanted(NodegroupRef group, List<String> arns) {}

    private static final Duration PAUSE = Duration.ofSeconds(5);

    private final ScalingGroups scalingGroups;
    private final TargetGroups targetGroups;

    public AwaitHealthyTargets(Platform platform) {
        scalingGroups = new ScalingGroups(platform);
        targetGroups = new TargetGroups(platform.aws());
    }

    @Override
    public Class<Wanted> workType() {
        return Wanted.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(15);
    }

    @Override
    public Progress advance(Wanted wanted, StepContext context) {
        List<ScalingGroup> groups = scalingGroups.require(context.cluster(), wanted.group());
        if (groups.stream().allMatch(group -> group.desiredCapacity() == 0)) {
            throw new StepFailed("the nodegroup has no instances, so none can become healthy; raise its size");
        }
        return wanted.arns().stream()
                .map(arn -> targetGroups.whyUnhealthy(arn, groups))
                .flatMap(Optional::stream)
                .findFirst()
                .<Progress>map(reason -> Progress.waiting(reason).atLeast(PAUSE))
                .orElse(Progress.done());
    }
}
