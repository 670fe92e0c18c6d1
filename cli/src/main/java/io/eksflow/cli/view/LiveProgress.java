package io.eksflow.cli.view;

import io.eksflow.cli.runs.ProgressView;
import io.eksflow.cli.runs.Snapshot;
import io.eksflow.cli.runs.StepState;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Progress for a terminal: finished steps scroll away above a block of running ones that is drawn again and again. */
public final class LiveProgress implements ProgressView {
    /** A block taller than the screen could not be erased. */
    private static final int MOST_ROWS = 15;

    private static final int PREFIX_WIDTH = 18;

    private final PrintWriter err;
    private final Style style;
    private final int columns;
    private final Set<String> finished = new HashSet<>();
    private int blockHeight;
    private boolean closed;

    public LiveProgress(PrintWriter err, Style style, int columns) {
        this.err = err;
        this.style = style;
        this.columns = columns;
    }

    @Override
    public synchronized void line(String text) {
        draw(List.of(Style.printable(text)), List.of());
    }

    @Override
    public synchronized void show(Snapshot snapshot) {
        List<String> ended = new ArrayList<>();
        List<String> block = new ArrayList<>();
        int running = 0;
        for (StepState step : snapshot.steps()) {
            if (step.phase() != StepState.Phase.RUNNING) {
                if (finished.add(step.id())) {
                    ended.add(row(step));
                }
            } else if (++running <= MOST_ROWS) {
                block.add(row(step));
            }
        }
        if (running > MOST_ROWS) {
            block.add(fit("and " + (running - MOST_ROWS) + " more", columns));
        }
        String stage = snapshot.plannedSteps().isPresent()
                ? finished.size() + " of " + Style.count(snapshot.plannedSteps().getAsInt(), "step")
                : "planning, or waiting for an earlier run";
        block.add(style.bold(fit(Style.time(snapshot.elapsed()) + "  " + stage, columns)));
        draw(ended, block);
    }

    @Override
    public synchronized void close() {
        draw(List.of(), List.of());
        closed = true;
    }

    private String row(StepState step) {
        String phase = "%-7s".formatted(Style.word(step.phase()));
        String painted =
                switch (step.phase()) {
                    case RUNNING -> style.yellow(phase);
                    case DONE -> style.green(phase);
                    case FAILED -> style.red(phase);
                };
        return "%s  %7s  %s"
                .formatted(
                        painted, Style.time(step.length()), fit(Style.printable(step.label()), columns - PREFIX_WIDTH));
    }

    /** A wrapped line would throw out the count of rows to erase. */
    private static String fit(String text, int width) {
        return text.length() < width ? text : text.substring(0, Math.max(0, width - 4)) + "...";
    }

    private void draw(List<String> lasting, List<String> block) {
        if (closed) {
            return;
        }
        var frame = new StringBuilder(blockHeight == 0 ? "" : "\r\033[" + blockHeight + "A\033[J");
        Stream.concat(lasting.stream(), block.stream())
                .forEach(row -> frame.append(row).append(System.lineSeparator()));
        err.print(frame);
        err.flush();
        blockHeight = block.size();
    }
}
