package io.eksflow.sandbox.states;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One entry of an execution's history.
 *
 * @param type as the API spells it, such as {@code TaskStateEntered}
 * @param state the state it belongs to, or empty for the execution's own events
 * @param data the state's input or output
 */
public record Event(
        Instant at,
        String type,
        String state,
        @Nullable JsonNode data,
        @Nullable String error,
        @Nullable String cause) {
    Event withoutData() {
        return new Event(at, type, state, null, error, cause);
    }
}
