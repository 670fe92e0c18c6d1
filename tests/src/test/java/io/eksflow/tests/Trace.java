package io.eksflow.tests;

import static java.util.Objects.requireNonNullElse;

import io.eksflow.sandbox.Sandbox;
import io.eksflow.sandbox.kernel.Call;
import io.eksflow.sandbox.kernel.Json;
import io.eksflow.sandbox.lambda.Invocation;
import io.eksflow.sandbox.lambda.Outcome;
import io.eksflow.sandbox.states.Execution;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The story of a sandbox in order of time: changes, errors and what the handlers logged, with repeats left out. */
final class Trace {

    private record Line(Instant at, String text) {}

    private final Sandbox sandbox;
    private final Instant start;
    private final List<Line> logged = new ArrayList<>();

    Trace(Sandbox sandbox) {
        this.sandbox = sandbox;
        start = sandbox.kernel().now();
    }

    void logged(String line) {
        logged.add(new Line(sandbox.kernel().now(), line));
    }

    String render(int lastLines) {
        List<Line> lines = new ArrayList<>();
        logged.forEach(line -> lines.add(new Line(
                line.at(), "log   " + Json.parse(line.text()).path("message").asText())));
        for (Call call : sandbox.kernel().log()) {
            if (call.action().startsWith("s3:")
                    ? call.error() != null && !call.error().equals("NoSuchKey")
                    : call.write() || call.error() != null) {
                lines.add(new Line(
                        call.at(),
                        "call  %s %s %s"
                                .formatted(call.caller().name(), call.action(), requireNonNullElse(call.error(), ""))));
            }
        }
        for (Invocation invocation : sandbox.lambda().invocations()) {
            if (invocation.outcome() instanceof Outcome.Failed failed) {
                lines.add(new Line(invocation.end(), "threw " + invocation.function() + " " + failed.cause()));
            }
        }
        for (Execution execution : sandbox.stepFunctions().executions()) {
            execution
                    .end()
                    .filter(end -> end.output() == null)
                    .ifPresent(end -> lines.add(new Line(
                            end.at(),
                            "ended %s %s %s %s".formatted(execution.name(), end.status(), end.error(), end.cause()))));
        }
        lines.sort(Comparator.comparing(Line::at));
        List<String> story = new ArrayList<>();
        Map<String, Instant> lastSeen = new HashMap<>();
        for (Line line : lines) {
            Instant before = lastSeen.put(line.text(), line.at());
            if (before == null
                    || !line.text().startsWith("log")
                    || before.plusSeconds(60).isBefore(line.at())) {
                story.add("%8.1f %.600s"
                        .formatted(Duration.between(start, line.at()).toMillis() / 1000.0, line.text()));
            }
        }
        return String.join("\n", story.subList(Math.max(0, story.size() - lastLines), story.size()));
    }
}
