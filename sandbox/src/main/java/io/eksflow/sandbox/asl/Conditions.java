package io.eksflow.sandbox.asl;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compiles Choice rules. */
final class Conditions {
    private static final Pattern COMPARISON = Pattern.compile(
            "(String|Numeric|Timestamp|Boolean)(Equals|LessThan|GreaterThan|LessThanEquals|GreaterThanEquals)(Path)?");

    private Conditions() {}

    static Condition compile(Fields rule) {
        List<String> operators =
                rule.unread().stream().filter(name -> !name.equals("Variable")).toList();
        if (operators.size() != 1) {
            throw rule.invalid("must have exactly one operator, not " + operators);
        }
        String operator = operators.get(0);
        return rule.finish(
                switch (operator) {
                    case "And", "Or" -> combination(rule, operator);
                    case "Not" -> {
                        Condition inner = compile(rule.child("Not", rule.required("Not")));
                        yield (input, context) -> !inner.holds(input, context);
                    }
                    case "IsPresent", "IsNull", "IsString", "IsNumeric", "IsBoolean", "IsTimestamp" ->
                        typeTest(rule, operator);
                    default -> comparison(rule, operator);
                });
    }

    private static Condition combination(Fields rule, String operator) {
        List<Condition> parts =
                rule.objects(operator).stream().map(Conditions::compile).toList();
        if (parts.isEmpty()) {
            throw rule.invalid(operator + " must not be empty");
        }
        return operator.equals("And")
                ? (input, context) -> parts.stream().allMatch(part -> part.holds(input, context))
                : (input, context) -> parts.stream().anyMatch(part -> part.holds(input, context));
    }

    private static Condition typeTest(Fields rule, String operator) {
        JsonPath variable = JsonPath.parse(rule.requiredText("Variable"));
        boolean expected = rule.typed(operator, JsonNode::isBoolean, "a boolean")
                .orElseThrow()
                .booleanValue();
        if (operator.equals("IsPresent")) {
            return (input, context) -> variable.find(input, context).isMissingNode() != expected;
        }
        return (input, context) ->
                isOf(operator.substring("Is".length()), variable.evaluate(input, context)) == expected;
    }

    private static Condition comparison(Fields rule, String operator) {
        Matcher parts = COMPARISON.matcher(operator);
        if (!parts.matches()
                || (parts.group(1).equals("Boolean") && !parts.group(2).equals("Equals"))) {
            throw rule.invalid("has an operator that does not exist, or that the sandbox does not model: " + operator);
        }
        String type = parts.group(1);
        String relation = parts.group(2);
        JsonPath variable = JsonPath.parse(rule.requiredText("Variable"));
        Expression other = parts.group(3) != null
                ? JsonPath.parse(rule.requiredText(operator))
                : Templates.compile(rule.typed(operator, value -> isOf(type, value), "of type " + type)
                        .orElseThrow());
        return (input, context) -> {
            JsonNode left = variable.evaluate(input, context);
            JsonNode right = other.evaluate(input, context);
            if (!isOf(type, left) || !isOf(type, right)) {
                return false;
            }
            int order = compare(type, left, right);
            return order == 0 ? relation.endsWith("Equals") : relation.startsWith(order < 0 ? "Less" : "Greater");
        };
    }

    private static boolean isOf(String type, JsonNode value) {
        return switch (type) {
            case "String" -> value.isTextual();
            case "Numeric" -> value.isNumber();
            case "Boolean" -> value.isBoolean();
            case "Timestamp" -> timestamp(value).isPresent();
            default -> value.isNull();
        };
    }

    private static int compare(String type, JsonNode left, JsonNode right) {
        return switch (type) {
            case "Numeric" -> left.decimalValue().compareTo(right.decimalValue());
            case "Timestamp" ->
                timestamp(left).orElseThrow().compareTo(timestamp(right).orElseThrow());
            default -> left.asText().compareTo(right.asText());
        };
    }

    static Optional<Instant> timestamp(JsonNode value) {
        try {
            return Optional.of(OffsetDateTime.parse(value.asText()).toInstant());
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
