package io.eksflow.nodegroup;

import io.eksflow.runtime.AwsErrors;
import io.eksflow.runtime.Platform;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.eks.model.Nodegroup;
import software.amazon.awssdk.services.eks.model.UpdateStatus;

/**
 * A roll that was asked for and has not been seen to succeed. EKS does not document which versions a group shows after
 * a failed roll, so they alone cannot tell whether its nodes have them.
 *
 * @param from the versions that the group showed before; null if its nodes were already in doubt
 * @param updateId null until EKS has answered
 */
record OpenRoll(@Nullable String from, @Nullable String updateId) {
    enum State {
        /** The group's versions can be believed. */
        SETTLED,
        RUNNING,
        /** The group shows versions that its nodes may not have reached. */
        IN_DOUBT
    }

    static OpenRoll starting(Nodegroup live, State earlier) {
        return new OpenRoll(earlier == State.SETTLED ? versionsOf(live) : null, null);
    }

    static State stateOf(@Nullable OpenRoll roll, Nodegroup live, Platform platform) {
        if (roll == null) {
            return State.SETTLED;
        }
        UpdateStatus status = Optional.ofNullable(roll.updateId())
                .flatMap(id -> AwsErrors.ifFound(() -> platform.aws()
                        .eks()
                        .describeUpdate(r -> r.name(live.clusterName())
                                .nodegroupName(live.nodegroupName())
                                .updateId(id))
                        .update()
                        .status()))
                .orElse(null);
        if (status == UpdateStatus.IN_PROGRESS) {
            return State.RUNNING;
        }
        return status == UpdateStatus.SUCCESSFUL || versionsOf(live).equals(roll.from())
                ? State.SETTLED
                : State.IN_DOUBT;
    }

    private static String versionsOf(Nodegroup live) {
        return "%s %s %s"
                .formatted(
                        live.version(),
                        live.releaseVersion(),
                        live.launchTemplate() == null
                                ? ""
                                : live.launchTemplate().version());
    }
}
