package io.eksflow.stack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;

/** Carries parts of a stack's present template into its next one. */
public final class Templates {
    private Templates() {}

    /** The resource stays as it is, except for the named properties, which are taken from the next template. */
    public static void keepResource(JsonNode live, ObjectNode next, String logicalId, Set<String> except) {
        ObjectNode kept = live.path("Resources").path(logicalId).deepCopy();
        for (String property : except) {
            JsonNode value = propertiesOf(next, logicalId).get(property);
            if (value == null) {
                kept.withObjectProperty("Properties").remove(property);
            } else {
                kept.withObjectProperty("Properties").set(property, value);
            }
        }
        next.withObjectProperty("Resources").set(logicalId, kept);
    }

    /** No output is dropped, since another stack may import it. */
    public static void keepOutputs(JsonNode live, ObjectNode next) {
        live.path("Outputs")
                .properties()
                .forEach(output -> next.withObjectProperty("Outputs").putIfAbsent(output.getKey(), output.getValue()));
    }

    public static JsonNode propertiesOf(JsonNode template, String logicalId) {
        return template.path("Resources").path(logicalId).path("Properties");
    }

    public static boolean hasResource(JsonNode template, String logicalId) {
        return template.path("Resources").has(logicalId);
    }
}
