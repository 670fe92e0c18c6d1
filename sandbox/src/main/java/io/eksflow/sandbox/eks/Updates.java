package io.eksflow.sandbox.eks;

import static io.eksflow.sandbox.eks.EksErrors.notFound;

import io.eksflow.sandbox.kernel.Kernel;
import io.eksflow.sandbox.kernel.Timeline;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.eks.model.ErrorCode;
import software.amazon.awssdk.services.eks.model.ErrorDetail;
import software.amazon.awssdk.services.eks.model.Update;
import software.amazon.awssdk.services.eks.model.UpdateStatus;
import software.amazon.awssdk.services.eks.model.UpdateType;

/** Runs asynchronous updates, one at a time for each target. */
record Updates(Eks eks) {
    static final String CLUSTER = "cluster";

    /** What an update does when its time is up. */
    interface Ending {
        /** Returns the error, if the update failed. */
        Optional<ErrorDetail> end();
    }

    static String target(@Nullable String nodegroup, @Nullable String addon) {
        if (nodegroup != null) {
            return "nodegroup/" + nodegroup;
        }
        return addon != null ? "addon/" + addon : CLUSTER;
    }

    static List<Update> of(ClusterState cluster, String target) {
        return cluster.updates.values().stream()
                .filter(tracked -> tracked.target().equals(target))
                .map(ClusterState.TrackedUpdate::update)
                .toList();
    }

    static Optional<Update> running(ClusterState cluster, String target) {
        return of(cluster, target).stream()
                .filter(update -> update.status() == UpdateStatus.IN_PROGRESS)
                .findFirst();
    }

    static Update describe(ClusterState cluster, String target, String id) {
        return of(cluster, target).stream()
                .filter(update -> update.id().equals(id))
                .findFirst()
                .orElseThrow(() -> notFound("No update found for ID: " + id));
    }

    static ErrorDetail error(ErrorCode code, String message) {
        return ErrorDetail.builder().errorCode(code).errorMessage(message).build();
    }

    /**
     * Starts an update.
     *
     * @param showBusy makes the target read UPDATING, which lags
     * @param showIdle makes it read as usual again, whatever the outcome
     */
    Update start(
            ClusterState cluster,
            String target,
            UpdateType type,
            Duration takes,
            Runnable showBusy,
            Runnable showIdle,
            Ending ending) {
        Kernel kernel = eks.kernel;
        Update update = Update.builder()
                .id(kernel.ids().uuid())
                .type(type)
                .status(UpdateStatus.IN_PROGRESS)
                .createdAt(kernel.now())
                .params(List.of())
                .errors(List.of())
                .build();
        cluster.updates.put(update.id(), new ClusterState.TrackedUpdate(target, update));
        Timeline.Timer lag = kernel.timeline().after(kernel.behaviours().of(EksBehaviours.STATUS_LAG), showBusy);
        kernel.timeline().after(takes, () -> {
            lag.cancel();
            showIdle.run();
            Optional<ErrorDetail> error =
                    Optional.ofNullable(eks.doomedUpdates.remove(type)).or(ending::end);
            cluster.updates.put(
                    update.id(),
                    new ClusterState.TrackedUpdate(
                            target,
                            update.copy(ended -> ended.status(
                                            error.isPresent() ? UpdateStatus.FAILED : UpdateStatus.SUCCESSFUL)
                                    .errors(error.stream().toList()))));
        });
        return update;
    }
}
