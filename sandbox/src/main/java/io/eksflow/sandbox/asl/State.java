package io.eksflow.sandbox.asl;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One state of a definition.
 *
 * @param next null when the state ends its branch, or chooses for itself
 */
public record State(
        String name,
        String type,
        Kind kind,
        DataFlow flow,
        @Nullable String next,
        List<Retrier> retriers,
        List<Catcher> catchers) {
    /** What a state does besides moving data. */
    public sealed interface Kind {}

    public record Task(String resource, Optional<Expression> timeoutSeconds) implements Kind {}

    public record Pass(Optional<JsonNode> result) implements Kind {}

    public record Rule(Condition condition, String next) {}

    public record Choice(List<Rule> rules, Optional<String> otherwise) implements Kind {}

    public record Wait(Expression value, boolean isTimestamp) implements Kind {
        public Duration length(JsonNode input, Supplier<JsonNode> context, Instant now) {
            JsonNode wanted = value.evaluate(input, context);
            if (isTimestamp) {
                return Duration.between(
                        now,
                        Conditions.timestamp(wanted)
                                .orElseThrow(() -> StateFailure.runtime(wanted + " is not a timestamp")));
            }
            return seconds(wanted, 0);
        }
    }

    public record Parallel(List<Definition> branches) implements Kind {}

    public record ForEach(Definition processor, Expression items, Optional<Expression> selector, int maxConcurrency)
            implements Kind {}

    public record Succeed() implements Kind {}

    public record Fail(Optional<Expression> error, Optional<Expression> cause) implements Kind {}

    public static Duration seconds(JsonNode value, int least) {
        if (!value.isInt() || value.intValue() < least) {
            throw StateFailure.runtime(value + " is not a whole number of seconds of at least " + least);
        }
        return Duration.ofSeconds(value.intValue());
    }

    List<String> successors() {
        List<String> names =
                new ArrayList<>(catchers.stream().map(Catcher::next).toList());
        Optional.ofNullable(next).ifPresent(names::add);
        if (kind instanceof Choice choice) {
            choice.rules().forEach(rule -> names.add(rule.next()));
            choice.otherwise().ifPresent(names::add);
        }
        return names;
    }

    boolean isTerminal() {
        return next == null && !(kind instanceof Choice);
    }
}
