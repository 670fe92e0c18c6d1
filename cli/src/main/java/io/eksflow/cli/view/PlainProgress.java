package io.eksflow.cli.view;

import io.eksflow.cli.runs.ProgressView;
import io.eksflow.cli.runs.Snapshot;
import io.eksflow.cli.runs.StepState;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Progress for a pipe or a log: a line when a step starts, and one when it ends. */
public final class PlainProgress implements ProgressView {
    private record Line(Duration at, String text) {}

    private final PrintWriter err;
    private final Map<String, StepState.Phase> shown = new HashMap<>();

    public PlainProgress(PrintWriter err) {
        this.err = err;
    }

    @Override
    public void line(String text) {
        err.println(Style.printable(text));
    }

    @Override
    public void show(Snapshot snapshot) {
        List<Line> news = new ArrayList<>();
        for (StepState step : snapshot.steps()) {
            if (shown.put(step.id(), step.phase()) != step.phase()) {
                news.add(
                        step.phase() == StepState.Phase.RUNNING
                                ? new Line(step.start(), "started  " + step.label())
                                : new Line(
                                        step.end(),
                                        "%-7s  %s (%s)"
                                                .formatted(
                                                        Style.word(step.phase()),
                                                        step.label(),
                                                        Style.time(step.length()))));
            }
        }
        news.sort(Comparator.comparing(Line::at));
        news.forEach(entry -> line("%7s  %s".formatted(Style.time(entry.at()), entry.text())));
    }

    @Override
    public void close() {}
}
