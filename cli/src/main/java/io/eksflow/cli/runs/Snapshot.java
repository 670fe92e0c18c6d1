package io.eksflow.cli.runs;

import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;

/**
 * How far a run has come.
 *
 * @param plannedSteps empty until the plan is made
 */
public record Snapshot(Duration elapsed, OptionalInt plannedSteps, List<StepState> steps) {
    List<String> runningLabels() {
        return steps.stream()
                .filter(step -> step.phase() == StepState.Phase.RUNNING)
                .map(StepState::label)
                .toList();
    }
}
