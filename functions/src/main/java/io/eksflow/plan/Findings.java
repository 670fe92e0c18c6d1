package io.eksflow.plan;

import io.eksflow.config.Problem;
import io.eksflow.runtime.Handlers;
import io.eksflow.runtime.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What inspection has turned up so far. Its lists grow. */
public record Findings(List<Work> work, List<Problem> problems, List<String> warnings, List<Quota> demands) {
    public Findings() {
        this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    /** Plans a step for an item. Steps of one item run in the order of its lane's workflow, each at most once. */
    public void plan(Lane lane, String item, Handlers step, String label, Record detail, Change... changes) {
        work.add(new Work(lane, lane.keyOf(item), step, label, Json.tree(detail), List.of(changes)));
    }

    /** Refuses the whole request. The path's line is filled in later. */
    public void refuse(@Nullable String path, String message) {
        problems.add(new Problem(path, null, message));
    }

    public void warn(String message) {
        warnings.add(message);
    }

    public void need(Quota quota, int count) {
        demands.addAll(Collections.nCopies(count, quota));
    }

    public void addAll(Findings other) {
        work.addAll(other.work());
        problems.addAll(other.problems());
        warnings.addAll(other.warnings());
        demands.addAll(other.demands());
    }
}
