package io.eksflow.nodegroup;

import io.eksflow.cluster.EksUpdates;
import io.eksflow.config.NodeGroup;
import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.AwsErrors;
import io.eksflow.runtime.Platform;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import software.amazon.awssdk.services.autoscaling.model.AutoScalingGroup;

/** Sets what changes in place: sizes, a managed group's labels, taints and repair, a self-managed one's suspensions. */
public final class ConfigureNodegroup implements Step<GroupRef> {
    private final Platform platform;

    public ConfigureNodegroup(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<GroupRef> workType() {
        return GroupRef.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(60);
    }

    @Override
    public Progress advance(GroupRef work, StepContext context) {
        NodeGroup group = work.in(context);
        Applied applied = Applied.read(platform.bucket(), context.cluster(), group);
        Progress progress = group.managed()
                ? configureManaged(group, applied, context)
                : configureSelfManaged(work, group, applied);
        if (progress instanceof Progress.Done) {
            applied.withSettingsOf(group).write(platform.bucket(), context.cluster(), group);
        }
        return progress;
    }

    /** Those that the file lists, and those that someone else suspended. */
    static Set<String> suspensionsFollowing(Set<String> live, NodeGroup group, Applied applied) {
        Set<String> next = new TreeSet<>(live);
        applied.suspended().forEach(next::remove);
        next.addAll(group.asgSuspendProcesses());
        return next;
    }

    private Progress configureManaged(NodeGroup group, Applied applied, StepContext context) {
        String status = "EKS is changing the nodegroup's settings";
        Optional<EksUpdates.Started> started = context.memo(EksUpdates.Started.class);
        if (started.isPresent()) {
            return new EksUpdates(platform).hasSucceeded(started.get(), context.cluster(), group.name())
                    ? Progress.done()
                    : Progress.waiting(status);
        }
        var live = new LiveGroups(platform).requireManaged(context.cluster(), group.name());
        var settings = new ManagedSettings(live, context.config(), group, applied);
        if (settings.differences().isEmpty()) {
            return live.statusAsString().equals("UPDATING") ? Progress.waiting(status) : Progress.done();
        }
        String token = context.token(settings.differences().toString());
        return Progress.waiting(
                status,
                EksUpdates.start(() -> platform.aws()
                        .eks()
                        .updateNodegroupConfig(settings.request(token))
                        .update()));
    }

    private Progress configureSelfManaged(GroupRef work, NodeGroup group, Applied applied) {
        AutoScalingGroup live = new LiveGroups(platform).requireSelfManaged(work.stackName());
        String name = live.autoScalingGroupName();
        var autoScaling = platform.aws().autoScaling();
        Set<String> suspended = LiveGroups.suspendedIn(live);
        List<String> resume = applied.suspended().stream()
                .filter(process -> !group.asgSuspendProcesses().contains(process))
                .toList();
        // An empty list would mean every process.
        if (!resume.isEmpty()) {
            autoScaling.resumeProcesses(r -> r.autoScalingGroupName(name).scalingProcesses(resume));
        }
        if (!suspended.containsAll(group.asgSuspendProcesses())) {
            autoScaling.suspendProcesses(
                    r -> r.autoScalingGroupName(name).scalingProcesses(group.asgSuspendProcesses()));
        }
        Sizes now = LiveGroups.sizesOf(live);
        Sizes next = now.following(group, applied);
        if (next.equals(now)) {
            return Progress.done();
        }
        return AwsErrors.unless(
                                AwsErrors.Outcome.CONFLICT,
                                () -> autoScaling.updateAutoScalingGroup(r -> r.autoScalingGroupName(name)
                                        .minSize(next.min())
                                        .maxSize(next.max())
                                        .desiredCapacity(next.desiredIfChangedFrom(now))))
                        .isPresent()
                ? Progress.done()
                : Progress.waiting("Auto Scaling group " + name + " is busy");
    }
}
