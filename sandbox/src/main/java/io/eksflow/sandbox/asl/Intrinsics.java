package io.eksflow.sandbox.asl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.eksflow.sandbox.kernel.Json;
import io.eksflow.sandbox.kernel.NotModelled;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses and evaluates calls such as {@code States.Format('{}-x', $.name)}. */
final class Intrinsics {
    private static final Pattern TOKEN = Pattern.compile(
            "\\s*(?:States\\.(?<call>\\w+)\\(|'(?<text>(?:[^'\\\\]++|\\\\['{}\\\\])*+)'|(?<path>\\$[^,)\\s]*)|(?<literal>-?\\d+(?:\\.\\d+)?|true|false|null))");
    private static final Pattern SEPARATOR = Pattern.compile("\\s*([,)])");
    private static final Pattern ESCAPE_OR_SLOT = Pattern.compile("\\\\(.)|\\{}");

    /** A quoted argument, with its escapes, since only unescaped braces are slots to Format. */
    private record Quoted(String source) implements Expression {
        @Override
        public JsonNode evaluate(JsonNode input, Supplier<JsonNode> context) {
            return TextNode.valueOf(source.replaceAll("\\\\(.)", "$1"));
        }
    }

    private final String source;
    private int position;

    private Intrinsics(String source) {
        this.source = source;
    }

    static Expression parse(String source) {
        var parser = new Intrinsics(source);
        Expression call = parser.argument();
        if (parser.position != source.length()) {
            throw parser.invalid();
        }
        return call;
    }

    private Expression argument() {
        Matcher token = take(TOKEN);
        if (token.group("call") != null) {
            List<Expression> arguments = new ArrayList<>();
            do {
                arguments.add(argument());
            } while (take(SEPARATOR).group(1).equals(","));
            return call(token.group("call"), arguments);
        }
        if (token.group("text") != null) {
            return new Quoted(token.group("text"));
        }
        return token.group("path") != null
                ? JsonPath.parse(token.group("path"))
                : Templates.compile(Json.parse(token.group("literal")));
    }

    private Matcher take(Pattern pattern) {
        Matcher matcher = pattern.matcher(source).region(position, source.length());
        if (!matcher.lookingAt()) {
            throw invalid();
        }
        position = matcher.end();
        return matcher;
    }

    private InvalidDefinition invalid() {
        return new InvalidDefinition("'" + source + "' is not a valid intrinsic function call");
    }

    private Expression call(String name, List<Expression> arguments) {
        Function<List<JsonNode>, JsonNode> function =
                switch (name) {
                    case "Format" ->
                        values -> format(
                                arguments.get(0) instanceof Quoted quoted ? quoted.source() : text(values.get(0)),
                                values.subList(1, values.size()));
                    case "Array" -> values -> Json.array().addAll(values);
                    case "JsonToString" ->
                        values -> TextNode.valueOf(exactly(1, values).get(0).toString());
                    case "StringToJson" ->
                        values -> Json.tryParse(text(exactly(1, values).get(0))).orElseThrow(this::badArguments);
                    case "ArrayLength" ->
                        values -> IntNode.valueOf(
                                elements(exactly(1, values).get(0)).size());
                    case "ArrayContains" ->
                        values -> BooleanNode.valueOf(
                                elements(exactly(2, values).get(0)).contains(values.get(1)));
                    default -> throw new NotModelled("the intrinsic function States." + name);
                };
        return (input, context) -> function.apply(arguments.stream()
                .map(argument -> argument.evaluate(input, context))
                .toList());
    }

    private JsonNode format(String template, List<JsonNode> values) {
        Iterator<JsonNode> unused = values.iterator();
        String text = ESCAPE_OR_SLOT.matcher(template).replaceAll(match -> {
            if (match.group(1) != null) {
                return Matcher.quoteReplacement(match.group(1));
            }
            JsonNode value = unused.hasNext() ? unused.next() : null;
            if (value == null || value.isContainerNode()) {
                throw badArguments();
            }
            return Matcher.quoteReplacement(value.asText());
        });
        if (unused.hasNext()) {
            throw badArguments();
        }
        return TextNode.valueOf(text);
    }

    private List<JsonNode> exactly(int count, List<JsonNode> values) {
        if (values.size() != count) {
            throw badArguments();
        }
        return values;
    }

    private String text(JsonNode value) {
        if (!value.isTextual()) {
            throw badArguments();
        }
        return value.textValue();
    }

    private List<JsonNode> elements(JsonNode value) {
        if (!value.isArray()) {
            throw badArguments();
        }
        return value.valueStream().toList();
    }

    private StateFailure badArguments() {
        return StateFailure.runtime(
                "There was an error while evaluating the intrinsic function: " + source + ". Invalid arguments.");
    }
}
