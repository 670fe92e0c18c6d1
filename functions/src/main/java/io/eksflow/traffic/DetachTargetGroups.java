package io.eksflow.traffic;

import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.AwsErrors;
import io.eksflow.runtime.Platform;
import io.eksflow.runtime.TryAgain;
import io.eksflow.scaling.ScalingGroup;
import io.eksflow.scaling.ScalingGroups;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.services.autoscaling.model.AutoScalingException;

/** Detaches the attachments that we made and that are no longer wanted. */
public final class DetachTargetGroups implements Step<Departure> {
    private final ScalingGroups scalingGroups;
    private final Attachments attachments;
    private final TargetGroups targetGroups;

    public DetachTargetGroups(Platform platform) {
        scalingGroups = new ScalingGroups(platform);
        attachments = new Attachments(platform.aws());
        targetGroups = new TargetGroups(platform.aws());
    }

    @Override
    public Class<Departure> workType() {
        return Departure.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(15);
    }

    @Override
    public Progress advance(Departure departure, StepContext context) {
        for (ScalingGroup group : scalingGroups.describe(departure.scalingGroups())) {
            Map<String, Attachments.State> states = attachments.of(group.name());
            List<String> attached = departure.arns().stream()
                    .filter(Marks.on(group)::has)
                    .filter(arn -> states.containsKey(arn) && states.get(arn) != Attachments.State.REMOVING)
                    .toList();
            if (!attached.isEmpty()) {
                requireHealthy(departure.successors(), context.cluster());
                detach(group, attached);
            }
        }
        return Progress.done();
    }

    /** The successors were healthy earlier in the run, but that may be many minutes ago. */
    private void requireHealthy(List<AwaitHealthyTargets.Wanted> successors, String cluster) {
        for (AwaitHealthyTargets.Wanted successor : successors) {
            List<ScalingGroup> groups = scalingGroups.require(cluster, successor.group());
            for (String arn : successor.arns()) {
                Optional<String> fault = targetGroups.whyUnhealthy(arn, groups);
                if (fault.isPresent()) {
                    throw new TryAgain("nodegroup %s cannot take over: %s"
                            .formatted(successor.group().name(), fault.get()));
                }
            }
        }
    }

    private void detach(ScalingGroup group, List<String> arns) {
        try {
            attachments.detach(group.name(), arns);
        } catch (AutoScalingException e) {
            // A repeat of a call that took effect may be a ValidationError; the next round sees the truth.
            throw AwsErrors.is(e, AwsErrors.Outcome.CONFLICT)
                            || AwsErrors.codeOf(e).equals("ValidationError")
                    ? new TryAgain(AwsErrors.describe(e), e)
                    : e;
        }
    }
}
