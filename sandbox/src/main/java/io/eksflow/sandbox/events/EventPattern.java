package io.eksflow.sandbox.events;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.sandbox.kernel.NotModelled;
import java.util.List;

/** Matches events against a rule's pattern. */
final class EventPattern {
    private EventPattern() {}

    static boolean matches(JsonNode pattern, JsonNode value) {
        if (pattern.isObject()) {
            return pattern.propertyStream().allMatch(field -> {
                if (field.getKey().equals("$or")) {
                    return field.getValue().valueStream().anyMatch(alternative -> matches(alternative, value));
                }
                return matches(field.getValue(), value.path(field.getKey()));
            });
        }
        if (!pattern.isArray() || pattern.isEmpty()) {
            throw new IllegalArgumentException(
                    "An event pattern lists the values it accepts in an array, not as " + pattern);
        }
        List<JsonNode> candidates = value.isArray() ? value.valueStream().toList() : List.of(value);
        return pattern.valueStream()
                .anyMatch(filter -> candidates.stream().anyMatch(candidate -> accepts(filter, candidate)));
    }

    private static boolean accepts(JsonNode filter, JsonNode value) {
        if (!filter.isObject()) {
            return filter.equals(value);
        }
        if (filter.has("exists")) {
            return value.isValueNode() == filter.get("exists").booleanValue(); // Only leaves count as existing.
        }
        if (filter.path("prefix").isTextual()) {
            return value.isTextual()
                    && value.textValue().startsWith(filter.get("prefix").textValue());
        }
        throw new NotModelled("the event filter " + filter);
    }
}
