package io.eksflow.removal;

import io.eksflow.nodegroup.Applied;
import io.eksflow.nodegroup.NodegroupStacks;
import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.AwsErrors;
import io.eksflow.runtime.Platform;
import io.eksflow.stack.Stack;
import io.eksflow.stack.StackRemover;
import io.eksflow.stack.Stacks;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Deletes a nodegroup's stack. */
public final class DeleteNodegroup implements Step<DeleteNodegroup.Removal> {
    /** By now the nodes are gone or going, and only their interfaces can still hold a security group. */
    private static final Duration SWEEP_AFTER = Duration.ofMinutes(3);

    /**
     * Which stack to delete.
     *
     * @param onlyIfUnfinished the stack is debris, and stays if it turns out to hold a nodegroup
     */
    public record Removal(String nodegroup, String stackName, boolean onlyIfUnfinished) {}

    private final Platform platform;

    public DeleteNodegroup(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<Removal> workType() {
        return Removal.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(60);
    }

    @Override
    public Progress advance(Removal work, StepContext context) {
        var stacks = new Stacks(platform);
        Optional<StackRemover.Deleting> deleting =
                context.memo(StackRemover.Deleting.class).filter(memo -> memo.attempts() > 0);
        if (work.onlyIfUnfinished() && deleting.isEmpty()) {
            Stack stack = stacks.find(work.stackName())
                    .filter(found -> found.isOurs(context.cluster()))
                    .orElse(null);
            if (stack != null
                    && stack.condition() == Stack.Condition.BUSY
                    && (stack.status().contains("ROLLBACK") || stack.status().startsWith("DELETE"))) {
                return Progress.waiting("stack " + stack.name() + " is " + stack.status());
            }
            if (stack == null || !isDebris(stack, stacks)) {
                return Progress.done();
            }
        }
        if (deleting.isEmpty() && !work.onlyIfUnfinished() && isUpdating(context.cluster(), work.nodegroup())) {
            return Progress.waiting("EKS is still updating the nodegroup, and will not delete it meanwhile");
        }
        Progress progress = new StackRemover(platform).remove(work.stackName(), context);
        if (progress instanceof Progress.Done) {
            platform.bucket().delete(Applied.keyOf(context.cluster(), work.nodegroup()));
        } else if (deleting.isPresent() && context.elapsed().compareTo(SWEEP_AFTER) > 0) {
            new VpcLeftovers(platform, context.cluster())
                    .deleteDetachedInterfacesUsing(stacks.physicalIdsByType(work.stackName())
                            .getOrDefault("AWS::EC2::SecurityGroup", List.of()));
        }
        return progress;
    }

    private boolean isUpdating(String cluster, String nodegroup) {
        return AwsErrors.ifFound(() -> platform.aws()
                        .eks()
                        .describeNodegroup(r -> r.clusterName(cluster).nodegroupName(nodegroup)))
                .filter(reply -> reply.nodegroup().statusAsString().equals("UPDATING"))
                .isPresent();
    }

    /** A stack that is still going forward may yet finish, so it is left to the next run. */
    private static boolean isDebris(Stack stack, Stacks stacks) {
        return stack.condition() == Stack.Condition.NEVER_FINISHED
                || (stack.condition() != Stack.Condition.BUSY && !NodegroupStacks.isFinished(stacks.templateOf(stack)));
    }
}
