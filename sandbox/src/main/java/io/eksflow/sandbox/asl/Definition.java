package io.eksflow.sandbox.asl;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** A state machine, a Parallel branch or a Map's item processor. */
public record Definition(String startAt, Map<String, State> states, Optional<Duration> timeout) {
    /** Throws {@link InvalidDefinition} if Step Functions would refuse it. */
    public static Definition parse(String json) {
        return DefinitionParser.parse(json);
    }

    public State state(String name) {
        return requireNonNull(states.get(name));
    }
}
