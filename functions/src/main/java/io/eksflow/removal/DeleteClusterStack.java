package io.eksflow.removal;

import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import io.eksflow.runtime.StepFailed;
import io.eksflow.stack.StackRemover;
import io.eksflow.stack.Stacks;
import io.eksflow.survey.Clusters;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** Deletes the control plane and its VPC, clearing Kubernetes' leftovers out of CloudFormation's way as they come free. */
public final class DeleteClusterStack implements Step<Remains> {
    private static final Duration LEAST_PAUSE = Duration.ofSeconds(10);
    private static final int INTERFACES_NAMED = 10;

    private final Platform platform;

    public DeleteClusterStack(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<Remains> workType() {
        return Remains.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(90);
    }

    @Override
    public Progress advance(Remains work, StepContext context) {
        String vpcId = work.vpcId();
        var leftovers = new VpcLeftovers(platform, context.cluster());
        if (vpcId != null) {
            leftovers.sweep(
                    vpcId, new Clusters(platform).describe(context.cluster()).isEmpty());
        }
        try {
            Progress progress = new StackRemover(platform).remove(work.stackName(), context);
            return progress instanceof Progress.Waiting waiting ? waiting.atLeast(LEAST_PAUSE) : progress;
        } catch (StepFailed e) {
            // In someone else's VPC most interfaces have nothing to do with us.
            boolean vpcIsStacks =
                    new Stacks(platform).physicalId(work.stackName(), "VPC").isPresent();
            List<String> interfaces = vpcId != null && vpcIsStacks ? leftovers.describeInterfaces(vpcId) : List.of();
            if (interfaces.isEmpty()) {
                throw e;
            }
            throw new StepFailed(
                    "the VPC still holds network interfaces that are not provably this cluster's: "
                            + interfaces.stream().limit(INTERFACES_NAMED).collect(Collectors.joining(", "))
                            + ". Remove what owns them, then delete again. " + e.getMessage(),
                    e);
        }
    }
}
