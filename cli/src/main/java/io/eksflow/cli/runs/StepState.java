package io.eksflow.cli.runs;

import java.time.Duration;

/**
 * A step that has begun, with times counted from the start of its run.
 *
 * @param end for a step that is still running, now
 */
public record StepState(String id, String label, Phase phase, Duration start, Duration end) {
    public enum Phase {
        RUNNING,
        DONE,
        FAILED
    }

    public Duration length() {
        return end.minus(start);
    }
}
