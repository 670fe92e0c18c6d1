package io.eksflow.plan;

import io.eksflow.run.Item;
import io.eksflow.run.Poll;
import io.eksflow.run.Run;
import io.eksflow.runtime.Handlers;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The main workflow's state once there is a plan: only what its Choice and Map states need.
 *
 * @param item the cluster itself
 * @param batches for every lane, the numbers of its batches
 */
public record Agenda(Run run, Poll step, Item item, Map<Lane, List<Integer>> batches, boolean removes) {
    private static final Set<Handlers> CLUSTER_REMOVALS = EnumSet.of(
            Handlers.REMOVE_FARGATE_PROFILES,
            Handlers.REMOVE_LOAD_BALANCERS,
            Handlers.REMOVE_OIDC_PROVIDER,
            Handlers.DELETE_CLUSTER_STACK,
            Handlers.VERIFY_DELETION);
    private static final Set<Lane> REMOVAL_LANES = EnumSet.range(Lane.DETACHMENTS, Lane.ADDRESS_REMOVALS);

    static Agenda of(Run run, Poll step, Plan plan) {
        Map<Lane, List<Integer>> batches = new EnumMap<>(Lane.class);
        for (Lane lane : Lane.values()) {
            batches.put(
                    lane,
                    IntStream.range(0, (plan.widthOf(lane) + Plan.BATCH_SIZE - 1) / Plan.BATCH_SIZE)
                            .boxed()
                            .toList());
        }
        Item cluster = plan.itemsOf(Lane.CLUSTER).stream()
                .findFirst()
                .orElse(new Item(Lane.CLUSTER.keyOf(run.cluster()), Map.of()));
        boolean removes = plan.work().stream()
                .anyMatch(work -> REMOVAL_LANES.contains(work.lane()) || CLUSTER_REMOVALS.contains(work.step()));
        return new Agenda(run, step, cluster, batches, removes);
    }
}
