package io.eksflow.sandbox.asl;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.eksflow.sandbox.kernel.Json;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a definition, refusing what CreateStateMachine refuses. */
final class DefinitionParser {
    private static final int MAX_STATE_NAME = 80;
    private static final int MAX_DEFINITION_LENGTH = 1_048_576;

    /** State names are unique across a whole machine, branches included. */
    private final Set<String> names = new HashSet<>();

    private DefinitionParser() {}

    static Definition parse(String json) {
        if (json.length() > MAX_DEFINITION_LENGTH) {
            throw new InvalidDefinition("The definition is over 1 MB");
        }
        Fields machine;
        try {
            machine = new Fields(
                    "The definition",
                    Json.MAPPER
                            .reader()
                            .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                            .readTree(json));
        } catch (JsonProcessingException e) {
            throw new InvalidDefinition("The definition is not JSON: " + e.getOriginalMessage());
        }
        machine.text("Version");
        machine.typed("QueryLanguage", value -> value.asText().equals("JSONPath"), "JSONPath in the sandbox");
        return new DefinitionParser()
                .graph(machine, machine.integer("TimeoutSeconds", 1).map(Duration::ofSeconds));
    }

    private Definition graph(Fields graph, Optional<Duration> timeout) {
        Map<String, State> states = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> entry : graph.required("States").properties()) {
            String name = entry.getKey();
            if (name.isEmpty() || name.length() > MAX_STATE_NAME || !names.add(name)) {
                throw graph.invalid("has a state name that is empty, over 80 characters or used twice: " + name);
            }
            states.put(name, state(name, graph.child(name, entry.getValue())));
        }
        String startAt = graph.requiredText("StartAt");
        checkTransitions(graph, startAt, states);
        return graph.finish(new Definition(startAt, states, timeout));
    }

    private static void checkTransitions(Fields graph, String startAt, Map<String, State> states) {
        Set<String> unreached = new TreeSet<>(states.keySet());
        Deque<String> pending = new ArrayDeque<>(List.of(startAt));
        while (!pending.isEmpty()) {
            String name = pending.pop();
            State state = states.get(name);
            if (state == null) {
                throw graph.invalid("leads to a state that is not in it: " + name);
            }
            if (unreached.remove(name)) {
                pending.addAll(state.successors());
            }
        }
        if (!unreached.isEmpty()) {
            throw graph.invalid("has unreachable states: " + unreached);
        }
        if (states.values().stream().noneMatch(State::isTerminal)) {
            throw graph.invalid("has no terminal state");
        }
    }

    private State state(String name, Fields fields) {
        String type = fields.requiredText("Type");
        State.Kind kind = kind(type, fields);
        boolean works = Set.of("Task", "Parallel", "Map").contains(type);
        boolean hasResult = works || type.equals("Pass");
        boolean hasData = !type.equals("Fail");
        var flow = new DataFlow(
                hasData ? filter(fields, "InputPath") : JsonPath.ROOT,
                hasResult && !type.equals("Map")
                        ? template(fields, "Parameters").orElse(JsonPath.ROOT)
                        : JsonPath.ROOT,
                works ? template(fields, "ResultSelector").orElse(JsonPath.ROOT) : JsonPath.ROOT,
                hasResult ? resultPath(fields) : JsonPath.ROOT,
                hasData ? filter(fields, "OutputPath") : JsonPath.ROOT);
        return fields.finish(new State(
                name,
                type,
                kind,
                flow,
                hasResult || type.equals("Wait") ? next(fields) : null,
                works ? handlers(fields, "Retry", DefinitionParser::retrier) : List.of(),
                works
                        ? handlers(
                                fields,
                                "Catch",
                                (catcher, errors) ->
                                        new Catcher(errors, resultPath(catcher), catcher.requiredText("Next")))
                        : List.of()));
    }

    private State.Kind kind(String type, Fields fields) {
        return switch (type) {
            case "Task" ->
                new State.Task(
                        fields.requiredText("Resource"),
                        valueOrPath(fields, "TimeoutSeconds", value -> value.isInt() && value.intValue() > 0));
            case "Pass" -> new State.Pass(fields.any("Result"));
            case "Choice" ->
                new State.Choice(
                        nonEmpty(fields, "Choices").stream()
                                .map(DefinitionParser::rule)
                                .toList(),
                        fields.text("Default"));
            case "Wait" -> waiting(fields);
            case "Parallel" ->
                new State.Parallel(nonEmpty(fields, "Branches").stream()
                        .map(branch -> graph(branch, Optional.empty()))
                        .toList());
            case "Map" -> forEach(fields);
            case "Succeed" -> new State.Succeed();
            case "Fail" ->
                new State.Fail(
                        valueOrPath(fields, "Error", JsonNode::isTextual),
                        valueOrPath(fields, "Cause", JsonNode::isTextual));
            default -> throw fields.invalid("has the unknown type " + type);
        };
    }

    private static State.Rule rule(Fields rule) {
        String next = rule.requiredText("Next");
        return new State.Rule(Conditions.compile(rule), next);
    }

    private static State.Wait waiting(Fields fields) {
        Optional<Expression> seconds = valueOrPath(fields, "Seconds", value -> value.isInt() && value.intValue() >= 0);
        Optional<Expression> timestamp = valueOrPath(
                fields, "Timestamp", value -> Conditions.timestamp(value).isPresent());
        if (seconds.isPresent() == timestamp.isPresent()) {
            throw fields.invalid("must wait either for seconds or for a timestamp");
        }
        return new State.Wait(seconds.orElseGet(timestamp::orElseThrow), timestamp.isPresent());
    }

    private State.ForEach forEach(Fields fields) {
        Fields processor = fields.child("ItemProcessor", fields.required("ItemProcessor"));
        processor.typed("ProcessorConfig", Json.object().put("Mode", "INLINE")::equals, "inline in the sandbox");
        return new State.ForEach(
                graph(processor, Optional.empty()),
                fields.text("ItemsPath").map(JsonPath::parse).orElse(JsonPath.ROOT),
                template(fields, "ItemSelector"),
                fields.integer("MaxConcurrency", 0).orElse(0));
    }

    private static @Nullable String next(Fields fields) {
        Optional<String> next = fields.text("Next");
        if (next.isPresent()
                == fields.typed("End", JsonNode::booleanValue, "true").isPresent()) {
            throw fields.invalid("must have either Next or End");
        }
        return next.orElse(null);
    }

    private static <T> List<T> handlers(Fields fields, String name, BiFunction<Fields, List<String>, T> reader) {
        List<Fields> entries = fields.objects(name);
        List<T> handlers = new ArrayList<>();
        for (Fields entry : entries) {
            List<String> errors = entry.required("ErrorEquals")
                    .valueStream()
                    .map(JsonNode::asText)
                    .toList();
            if (errors.isEmpty()) {
                throw entry.invalid("must name an error");
            }
            if (errors.contains("States.ALL") && (errors.size() > 1 || handlers.size() < entries.size() - 1)) {
                throw entry.invalid("must have States.ALL alone and last");
            }
            handlers.add(entry.finish(reader.apply(entry, errors)));
        }
        return handlers;
    }

    private static Retrier retrier(Fields fields, List<String> errors) {
        return new Retrier(
                errors,
                fields.integer("IntervalSeconds", 1).orElse(1),
                fields.integer("MaxAttempts", 0).orElse(3),
                fields.typed("BackoffRate", value -> value.doubleValue() >= 1, "at least 1")
                        .map(JsonNode::doubleValue)
                        .orElse(2.0),
                fields.integer("MaxDelaySeconds", 1).orElse(Integer.MAX_VALUE),
                fields.typed("JitterStrategy", value -> value.asText().matches("FULL|NONE"), "FULL or NONE")
                        .filter(value -> value.asText().equals("FULL"))
                        .isPresent());
    }

    /** Reads {@code name} or its twin that ends in Path. Only Fail's may be intrinsic calls. */
    private static Optional<Expression> valueOrPath(Fields fields, String name, Predicate<JsonNode> valid) {
        Optional<Expression> value = fields.typed(name, valid, "a valid value").map(Templates::compile);
        Optional<String> path = fields.text(name + "Path");
        if (value.isPresent() && path.isPresent()) {
            throw fields.invalid("has both " + name + " and " + name + "Path");
        }
        return value.or(() -> path.map(name.matches("Error|Cause") ? Templates::pathOrIntrinsic : JsonPath::parse));
    }

    private static Optional<Expression> template(Fields fields, String name) {
        return fields.typed(name, JsonNode::isObject, "an object").map(Templates::compile);
    }

    private static Expression filter(Fields fields, String name) {
        return fields.any(name)
                .map(path -> path.isNull() ? Templates.compile(Json.object()) : JsonPath.parse(path.asText()))
                .orElse(JsonPath.ROOT);
    }

    private static @Nullable JsonPath resultPath(Fields fields) {
        JsonNode path = fields.any("ResultPath").orElse(TextNode.valueOf("$"));
        return path.isNull() ? null : JsonPath.parseTarget(path.asText());
    }

    private static List<Fields> nonEmpty(Fields fields, String name) {
        List<Fields> objects = fields.objects(name);
        if (objects.isEmpty()) {
            throw fields.invalid("needs at least one of " + name);
        }
        return objects;
    }
}
