package io.eksflow.scaling;

import io.eksflow.config.UpdateConfig;
import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.AwsErrors;
import io.eksflow.runtime.Platform;
import io.eksflow.runtime.StepFailed;
import io.eksflow.runtime.TryAgain;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Collectors;
import software.amazon.awssdk.services.eks.model.Nodegroup;
import software.amazon.awssdk.services.eks.model.NodegroupStatus;
import software.amazon.awssdk.services.eks.model.NodegroupUpdateConfig;
import software.amazon.awssdk.services.eks.model.Update;

/** Changes a managed group's update config, and follows the update to its end. */
public final class SetUpdateConfig implements Step<SetUpdateConfig.Wanted> {
    public record Wanted(String nodegroup, UpdateConfig config) {}

    record Submitted(String updateId) {}

    private final Platform platform;

    public SetUpdateConfig(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<Wanted> workType() {
        return Wanted.class;
    }

    /** Long enough to wait out someone else's rolling update. */
    @Override
    public Duration deadline() {
        return Duration.ofMinutes(90);
    }

    @Override
    public Progress advance(Wanted wanted, StepContext context) {
        return context.memo(Submitted.class)
                .map(submitted -> follow(context.cluster(), wanted.nodegroup(), submitted.updateId()))
                .orElseGet(() -> submit(wanted, context));
    }

    private Progress submit(Wanted wanted, StepContext context) {
        Nodegroup live = describe(platform, context.cluster(), wanted.nodegroup());
        if (live.status() == NodegroupStatus.CREATING || live.status() == NodegroupStatus.UPDATING) {
            return Progress.waiting("the nodegroup is " + live.statusAsString());
        }
        if (configOf(live).equals(wanted.config())) {
            return Progress.done();
        }
        Optional<String> obstacle = obstacle(live);
        if (obstacle.isPresent()) {
            throw new StepFailed(obstacle.get());
        }
        // The file has no word for the strategy, so whatever was set elsewhere is sent back.
        NodegroupUpdateConfig config = NodegroupUpdateConfig.builder()
                .maxUnavailable(wanted.config().maxUnavailable())
                .maxUnavailablePercentage(wanted.config().maxUnavailablePercentage())
                .updateStrategy(
                        live.updateConfig() == null ? null : live.updateConfig().updateStrategyAsString())
                .build();
        return AwsErrors.unless(
                        AwsErrors.Outcome.CONFLICT,
                        () -> platform.aws()
                                .eks()
                                .updateNodegroupConfig(r -> r.clusterName(context.cluster())
                                        .nodegroupName(wanted.nodegroup())
                                        .updateConfig(config)
                                        .clientRequestToken(context.token("update-config")))
                                .update()
                                .id())
                .map(id -> Progress.waiting("update " + id + " has been submitted", new Submitted(id)))
                .orElse(Progress.waiting("the nodegroup is busy with another update"));
    }

    /** The group's own status cannot tell: it lags, and is ACTIVE again after a failure too. */
    private Progress follow(String cluster, String nodegroup, String updateId) {
        Update update = AwsErrors.ifFound(() -> platform.aws()
                        .eks()
                        .describeUpdate(
                                r -> r.name(cluster).nodegroupName(nodegroup).updateId(updateId))
                        .update())
                .orElseThrow(() -> new TryAgain("EKS does not show update " + updateId));
        return switch (update.status()) {
            case SUCCESSFUL -> Progress.done();
            case FAILED, CANCELLED ->
                throw new StepFailed(
                        "update %s ended as %s: %s".formatted(updateId, update.statusAsString(), errorsOf(update)));
            default -> Progress.waiting("update " + updateId + " is " + update.statusAsString());
        };
    }

    private static String errorsOf(Update update) {
        return update.errors().isEmpty()
                ? "EKS gave no reason"
                : update.errors().stream()
                        .map(error -> error.errorCodeAsString() + ": " + error.errorMessage())
                        .collect(Collectors.joining("; "));
    }

    static Nodegroup describe(Platform platform, String cluster, String nodegroup) {
        return platform.aws()
                .eks()
                .describeNodegroup(r -> r.clusterName(cluster).nodegroupName(nodegroup))
                .nodegroup();
    }

    static UpdateConfig configOf(Nodegroup live) {
        NodegroupUpdateConfig config = live.updateConfig();
        return config == null
                ? new UpdateConfig(null, null)
                : new UpdateConfig(config.maxUnavailable(), config.maxUnavailablePercentage());
    }

    /** A DEGRADED group is worth trying: it may never recover by itself, and EKS has been seen to update one. */
    static Optional<String> obstacle(Nodegroup live) {
        return switch (live.status()) {
            case CREATE_FAILED, DELETING, DELETE_FAILED ->
                Optional.of("nodegroup %s is %s and cannot be updated"
                        .formatted(live.nodegroupName(), live.statusAsString()));
            default -> Optional.empty();
        };
    }
}
