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
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Deletes the control plane and its VPC, clearing Kubernetes' leftovers out of CloudFormation's way as they come free. */
public final class DeleteClusterStack implements Step<Remains> {
    private static final Duration LEAST_PAUSE = Duration.ofSeconds(10);

    /** The resource types whose deletion an interface or a security group can hold up. */
    private static final Set<String> NETWORK =
            Set.of("AWS::EC2::VPC", "AWS::EC2::Subnet", "AWS::EC2::SecurityGroup", "AWS::EC2::VPCGatewayAttachment");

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
                    vpcId,
                    work.keptGroups(),
                    new Clusters(platform).describe(context.cluster()).isEmpty());
        }
        try {
            Progress progress = new StackRemover(platform).remove(work.stackName(), context);
            return progress instanceof Progress.Waiting waiting ? waiting.atLeast(LEAST_PAUSE) : progress;
        } catch (StepFailed e) {
            var stacks = new Stacks(platform);
            // In someone else's VPC most occupants have nothing to do with us.
            if (vpcId == null
                    || stacks.physicalId(work.stackName(), "VPC").isEmpty()
                    || Collections.disjoint(NETWORK, stacks.undeletableTypes(work.stackName()))) {
                throw e;
            }
            List<String> occupants = leftovers.describeOccupants(vpcId, work.stackName());
            if (occupants.isEmpty()) {
                throw e;
            }
            throw new StepFailed(
                    e.getMessage() + "; the VPC still holds " + Names.few(occupants)
                            + ". Remove those, or what owns them, then delete again",
                    e);
        }
    }
}
