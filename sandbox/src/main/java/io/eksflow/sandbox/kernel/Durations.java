package io.eksflow.sandbox.kernel;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** How long things take, from {@code durations.json}. Tests may stretch or shrink any entry. */
public final class Durations {
    private static final JsonNode TABLE = load();
    private final Map<String, Double> factors = new HashMap<>();

    public Duration create(String resourceType) {
        return entry("create", resourceType);
    }

    /** By kind of update, such as {@code clusterVersion}; anything else takes the time of {@code other}. */
    public Duration update(String kind) {
        return entry("update", kind);
    }

    public Duration delete(String resourceType) {
        return entry("delete", resourceType);
    }

    public Duration stackOperation() {
        return scaled("stackOperation", TABLE.required("stackOperation"));
    }

    public Duration selfManagedNodeReady() {
        return scaled("selfManagedNodeReady", TABLE.required("selfManagedNodeReady"));
    }

    public Duration addonActive() {
        return scaled("addonActive", TABLE.required("addonActive"));
    }

    public Duration platform(String name) {
        return scaled(name, TABLE.required("platform").required(name));
    }

    /** Multiplies every entry with this key: a resource type, a kind of update or any other name in the table. */
    public void scale(String key, double factor) {
        factors.put(key, factor);
    }

    static double platformNumber(String name) {
        return TABLE.required("platform").required(name).doubleValue();
    }

    private Duration entry(String operation, String key) {
        JsonNode row = TABLE.required(operation);
        return scaled(key, row.required(row.has(key) ? key : "other"));
    }

    private Duration scaled(String key, JsonNode seconds) {
        return Duration.ofMillis(Math.round(seconds.doubleValue() * factors.getOrDefault(key, 1.0) * 1000));
    }

    private static JsonNode load() {
        try (InputStream table = Durations.class.getResourceAsStream("durations.json")) {
            return Json.MAPPER.readTree(table);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
