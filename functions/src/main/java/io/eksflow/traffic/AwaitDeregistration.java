package io.eksflow.traffic;

import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import io.eksflow.scaling.ScalingGroup;
import io.eksflow.scaling.ScalingGroups;
import java.time.Duration;
import java.util.Map;

/**
 * Waits until detached nodes have finished their connections. Only then do the marks go, so that a run that follows a
 * killed one waits too before it drains the nodes.
 */
public final class AwaitDeregistration implements Step<Departure> {
    private static final Duration PAUSE = Duration.ofSeconds(5);

    private final ScalingGroups scalingGroups;
    private final Attachments attachments;
    private final TargetGroups targetGroups;

    public AwaitDeregistration(Platform platform) {
        scalingGroups = new ScalingGroups(platform);
        attachments = new Attachments(platform.aws());
        targetGroups = new TargetGroups(platform.aws());
    }

    @Override
    public Class<Departure> workType() {
        return Departure.class;
    }

    /** The longest deregistration delay is an hour. */
    @Override
    public Duration deadline() {
        return Duration.ofMinutes(70);
    }

    @Override
    public Progress advance(Departure departure, StepContext context) {
        for (ScalingGroup group : scalingGroups.describe(departure.scalingGroups())) {
            Marks marks = Marks.on(group);
            Map<String, Attachments.State> states = attachments.of(group.name());
            for (String arn : departure.arns()) {
                if (marks.has(arn) && (states.containsKey(arn) || targetGroups.isDraining(arn, group))) {
                    return Progress.waiting("nodes are still registered with target group " + Marks.idOf(arn))
                            .atLeast(PAUSE);
                }
            }
            marks.without(departure.arns().stream()
                            .filter(arn -> !departure.inTemplate().contains(arn))
                            .toList())
                    .write(scalingGroups, group, context.cluster(), departure.nodegroup());
        }
        return Progress.done();
    }
}
