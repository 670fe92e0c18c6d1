package io.eksflow.plan;

import io.eksflow.runtime.Platform;
import io.eksflow.survey.Survey;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The survey, what it turned up, and the items still to be inspected, in slices for parallel invocations. */
public record Inspection(Survey survey, Findings findings, List<List<Target>> slices) {
    private static final int SMALLEST_SLICE = 8;
    /** Each slice adds events to the main execution's history. */
    private static final int MOST_SLICES = 60;

    public record Target(Subject subject, String item) {}

    public static Inspection of(Platform platform, Survey survey, Findings findings) {
        List<Target> targets = Stream.of(Subject.values())
                .flatMap(subject ->
                        subject.inspector(platform, survey).items().stream().map(item -> new Target(subject, item)))
                .toList();
        int size = Math.max(SMALLEST_SLICE, targets.size() / MOST_SLICES + 1);
        List<List<Target>> slices = new ArrayList<>();
        for (int from = 0; from < targets.size(); from += size) {
            slices.add(targets.subList(from, Math.min(from + size, targets.size())));
        }
        return new Inspection(survey, findings, slices);
    }
}
