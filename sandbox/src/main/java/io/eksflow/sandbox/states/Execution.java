package io.eksflow.sandbox.states;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.sandbox.asl.StateFailure;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sfn.model.ExecutionStatus;

/** One execution: what the API tells of it, and what it has used of its limits. */
public final class Execution {
    public static final int MAX_EVENTS = 25_000;
    public static final int MAX_PAYLOAD_BYTES = 262_144;

    public record Start(String arn, String machineArn, String name, String input, Instant at) {}

    /** How an execution ended. */
    public record End(
            ExecutionStatus status,
            Instant at,
            @Nullable String output,
            @Nullable String error,
            @Nullable String cause) {}

    /** Successful histories are dropped on saving, and the others lose their data. */
    public record Saved(Start start, End end, List<Event> history) {}

    private final Start start;
    private final List<Event> history = new ArrayList<>();
    private final List<Runnable> whenEnded = new ArrayList<>();
    private @Nullable End end;
    private int transitions = 2; // AWS bills the start and the end as well.
    private int largestPayload;
    private @Nullable JsonNode lastMeasured;

    Execution(Start start) {
        this.start = start;
    }

    Execution(Saved saved) {
        this(saved.start());
        end = saved.end();
        history.addAll(saved.history());
    }

    Saved save() {
        return new Saved(
                start,
                requireNonNull(end),
                status() == ExecutionStatus.SUCCEEDED
                        ? List.of()
                        : history.stream().map(Event::withoutData).toList());
    }

    public String arn() {
        return start.arn();
    }

    public String machineArn() {
        return start.machineArn();
    }

    public String name() {
        return start.name();
    }

    public String input() {
        return start.input();
    }

    public Instant startedAt() {
        return start.at();
    }

    public Optional<End> end() {
        return Optional.ofNullable(end);
    }

    public boolean isRunning() {
        return end == null;
    }

    public ExecutionStatus status() {
        return end == null ? ExecutionStatus.RUNNING : end.status();
    }

    public List<Event> history() {
        return Collections.unmodifiableList(history);
    }

    /** Billable state transitions, retries included. */
    public int transitions() {
        return transitions;
    }

    public int largestPayload() {
        return largestPayload;
    }

    void countTransition() {
        transitions++;
    }

    /** Returns the payload if it fits the limit on any state's input, result or output. */
    @SuppressWarnings("ReferenceEquality")
    JsonNode measured(JsonNode payload, String state) {
        // Most states pass their input on as it is, and no payload is ever changed in place.
        if (payload == lastMeasured) {
            return payload;
        }
        int bytes = PayloadSize.of(payload);
        largestPayload = Math.max(largestPayload, bytes);
        if (bytes > MAX_PAYLOAD_BYTES) {
            throw new StateFailure(
                    StateFailure.DATA_LIMIT,
                    "The state/task '" + state
                            + "' returned a result with a size exceeding the maximum number of bytes service limit.");
        }
        lastMeasured = payload;
        return payload;
    }

    void record(Event event) {
        if (end != null) {
            return;
        }
        history.add(event);
        if (history.size() == MAX_EVENTS - 1) {
            finish(new End(
                    ExecutionStatus.FAILED,
                    event.at(),
                    null,
                    StateFailure.RUNTIME,
                    "The execution reached the maximum number of history events (25000)."));
        }
    }

    void whenEnded(Runnable action) {
        whenEnded.add(action);
    }

    void finish(End outcome) {
        if (end != null) {
            return;
        }
        end = outcome;
        String type =
                switch (outcome.status()) {
                    case SUCCEEDED -> "ExecutionSucceeded";
                    case ABORTED -> "ExecutionAborted";
                    case TIMED_OUT -> "ExecutionTimedOut";
                    default -> "ExecutionFailed";
                };
        history.add(new Event(outcome.at(), type, "", null, outcome.error(), outcome.cause()));
        whenEnded.forEach(Runnable::run);
        whenEnded.clear();
    }
}
