package io.eksflow.sandbox.states;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.sandbox.asl.StateFailure;
import io.eksflow.sandbox.kernel.Timeline;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Work in progress, such as a task or a branch. It ends once: with a result, a failure, or cancelled from above. */
final class Activity {
    private final Timeline timeline;
    private final Consumer<JsonNode> onSuccess;
    private final Consumer<StateFailure> onFailure;
    private final Set<Runnable> cleanUps = new LinkedHashSet<>();
    private boolean over;

    Activity(Timeline timeline, Consumer<JsonNode> onSuccess, Consumer<StateFailure> onFailure) {
        this.timeline = timeline;
        this.onSuccess = onSuccess;
        this.onFailure = onFailure;
    }

    /** A part of this activity, which is cancelled when this one ends, and whose outcome is handled as one of its steps. */
    Activity part(Consumer<JsonNode> onPartSuccess, Consumer<StateFailure> onPartFailure) {
        var part = new Activity(
                timeline,
                result -> step(() -> onPartSuccess.accept(result)),
                failure -> step(() -> onPartFailure.accept(failure)));
        Runnable cancelPart = part::cancel;
        whenOver(cancelPart);
        part.whenOver(() -> cleanUps.remove(cancelPart));
        return part;
    }

    /** Runs the action unless the activity is over; a failure thrown from it fails the activity. */
    void step(Runnable action) {
        if (over) {
            return;
        }
        try {
            action.run();
        } catch (StateFailure failure) {
            fail(failure);
        }
    }

    void after(Duration delay, Runnable action) {
        whenOver(timeline.after(delay, () -> step(action))::cancel);
    }

    void whenOver(Runnable cleanUp) {
        if (over) {
            cleanUp.run();
        } else {
            cleanUps.add(cleanUp);
        }
    }

    void succeed(JsonNode result) {
        if (!over) {
            cancel();
            onSuccess.accept(result);
        }
    }

    void fail(StateFailure failure) {
        if (!over) {
            cancel();
            onFailure.accept(failure);
        }
    }

    void cancel() {
        over = true;
        List<Runnable> pending = List.copyOf(cleanUps);
        cleanUps.clear();
        pending.forEach(Runnable::run);
    }
}
