package io.eksflow.sandbox.asl;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.eksflow.sandbox.kernel.Json;
import io.eksflow.sandbox.kernel.NotModelled;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A path of member names and array indexes, into the data ({@code $}) or the context object ({@code $$}). */
public final class JsonPath implements Expression {
    static final JsonPath ROOT = new JsonPath("$", List.of());
    private static final Pattern STEP = Pattern.compile("\\.([\\w-]+)|\\['([^']+)']|\\[(\\d+)]|\\[(\\*)]");

    /** A member, an index, or with neither every element. */
    private record Step(@Nullable String member, @Nullable Integer index) {
        boolean isWildcard() {
            return member == null && index == null;
        }
    }

    private final String text;
    private final List<Step> steps;

    private JsonPath(String text, List<Step> steps) {
        this.text = text;
        this.steps = steps;
    }

    static JsonPath parse(String text) {
        if (!text.startsWith("$")) {
            throw new InvalidDefinition("'" + text + "' is not a JSONPath");
        }
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(text);
        for (int at = text.startsWith("$$") ? 2 : 1; at < text.length(); at = step.end()) {
            if (!step.region(at, text.length()).lookingAt()) {
                throw new NotModelled("the JSONPath " + text);
            }
            steps.add(new Step(
                    step.group(1) != null ? step.group(1) : step.group(2),
                    step.group(3) == null ? null : Integer.valueOf(step.group(3))));
        }
        return new JsonPath(text, steps);
    }

    /** A path that names one place in the data, so that a result can be put there. */
    static JsonPath parseTarget(String text) {
        JsonPath path = parse(text);
        if (text.startsWith("$$") || path.steps.stream().anyMatch(Step::isWildcard)) {
            throw new InvalidDefinition("'" + text + "' is not a reference path");
        }
        if (path.steps.stream().anyMatch(step -> step.index() != null)) {
            throw new NotModelled("an array index in the ResultPath " + text);
        }
        return path;
    }

    @Override
    public JsonNode evaluate(JsonNode input, Supplier<JsonNode> context) {
        JsonNode found = find(input, context);
        if (found.isMissingNode()) {
            throw StateFailure.runtime("The JSONPath '" + text + "' could not be found in the input '" + input + "'");
        }
        return found;
    }

    JsonNode find(JsonNode input, Supplier<JsonNode> context) {
        return follow(text.startsWith("$$") ? context.get() : input, 0);
    }

    private JsonNode follow(JsonNode node, int depth) {
        if (depth == steps.size()) {
            return node;
        }
        Step step = steps.get(depth);
        if (step.member() != null) {
            return follow(node.path(step.member()), depth + 1);
        }
        if (step.index() != null) {
            return follow(node.path(step.index()), depth + 1);
        }
        if (!node.isArray()) {
            return Json.MAPPER.missingNode();
        }
        ArrayNode matches = Json.array();
        for (JsonNode element : node) {
            JsonNode match = follow(element, depth + 1);
            if (!match.isMissingNode()) {
                matches.add(match);
            }
        }
        return matches;
    }

    /** A copy of {@code data} with {@code value} at this path. */
    JsonNode put(JsonNode data, JsonNode value) {
        return put(data, value, 0);
    }

    private JsonNode put(JsonNode node, JsonNode value, int depth) {
        if (depth == steps.size()) {
            return value;
        }
        if (!node.isObject() && !node.isMissingNode()) {
            throw StateFailure.runtime("Unable to apply ResultPath " + text + " to input " + node);
        }
        String member = requireNonNull(steps.get(depth).member());
        ObjectNode copy = node instanceof ObjectNode object ? Json.object().setAll(object) : Json.object();
        return copy.set(member, put(node.path(member), value, depth + 1));
    }
}
