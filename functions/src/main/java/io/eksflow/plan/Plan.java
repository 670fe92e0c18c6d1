package io.eksflow.plan;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import io.eksflow.run.Item;
import io.eksflow.runtime.Handlers;
import io.eksflow.runtime.Hashes;
import io.eksflow.runtime.Json;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Everything that a run will do. Steps do nothing that is not in it. */
public record Plan(List<Work> work, List<String> warnings, String digest) {
    /** A child execution takes this many items, which keeps its history and its payloads inside their limits. */
    public static final int BATCH_SIZE = 1000;

    static Plan of(List<Work> work, List<String> warnings) {
        List<Work> ordered =
                work.stream().sorted(Comparator.comparing(Work::lane)).toList();
        return new Plan(ordered, warnings.stream().distinct().toList(), digestOf(ordered));
    }

    public Work workOf(String key, Handlers step) {
        return work.stream()
                .filter(w -> w.step() == step && w.key().equals(key))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("no %s is planned for %s".formatted(step, key)));
    }

    public List<Change> changes() {
        return Change.merged(work.stream().flatMap(w -> w.changes().stream()).toList());
    }

    public List<Item> itemsOf(Lane lane) {
        Map<String, Item> items = new LinkedHashMap<>();
        for (Work w : work) {
            if (w.lane() == lane) {
                items.computeIfAbsent(w.key(), key -> new Item(key, new TreeMap<>()))
                        .todo()
                        .put(w.step().simpleName(), true);
            }
        }
        return List.copyOf(items.values());
    }

    public int widthOf(Lane lane) {
        return (int) work.stream()
                .filter(w -> w.lane() == lane)
                .map(Work::key)
                .distinct()
                .count();
    }

    private static String digestOf(List<Work> work) {
        try {
            List<Work> sorted =
                    work.stream().sorted(Comparator.comparing(Work::id)).toList();
            return Hashes.sha256(Json.MAPPER
                            .writer()
                            .with(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
                            .writeValueAsString(sorted))
                    .substring(0, 32);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
