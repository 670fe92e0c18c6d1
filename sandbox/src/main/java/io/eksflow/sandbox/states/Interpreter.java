package io.eksflow.sandbox.states;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.eksflow.sandbox.asl.Catcher;
import io.eksflow.sandbox.asl.Definition;
import io.eksflow.sandbox.asl.Expression;
import io.eksflow.sandbox.asl.Retrier;
import io.eksflow.sandbox.asl.State;
import io.eksflow.sandbox.asl.StateFailure;
import io.eksflow.sandbox.kernel.Json;
import io.eksflow.sandbox.kernel.Kernel;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sfn.model.ExecutionStatus;

/** Takes one execution through its definition. */
final class Interpreter {
    private static final Set<String> RETRIED_TYPES = Set.of("Task", "Map", "Parallel");
    private static final int MAX_INLINE_CONCURRENCY = 40;
    private static final Duration LONGEST_RUN = Duration.ofDays(365);

    private final Kernel kernel;
    private final Execution execution;
    private final Tasks tasks;
    private final Consumer<String> onEnter;

    Interpreter(Kernel kernel, Execution execution, Tasks tasks, Consumer<String> onEnter) {
        this.kernel = kernel;
        this.execution = execution;
        this.tasks = tasks;
        this.onEnter = onEnter;
    }

    void start(Definition definition, JsonNode input) {
        var root = new Activity(
                kernel.timeline(),
                output -> execution.finish(
                        new Execution.End(ExecutionStatus.SUCCEEDED, kernel.now(), output.toString(), null, null)),
                failure -> execution.finish(new Execution.End(
                        ExecutionStatus.FAILED, kernel.now(), null, failure.error(), failure.cause())));
        execution.whenEnded(root::cancel);
        execution.record(new Event(kernel.now(), "ExecutionStarted", "", input, null, null));
        root.after(
                definition.timeout().orElse(LONGEST_RUN),
                () -> execution.finish(new Execution.End(ExecutionStatus.TIMED_OUT, kernel.now(), null, null, null)));
        enter(root, definition, definition.startAt(), input);
    }

    private void enter(Activity branch, Definition definition, String name, JsonNode input) {
        kernel.timeline()
                .after(
                        Duration.ZERO,
                        () -> branch.step(() -> new Visit(branch, definition, definition.state(name), input).begin()));
    }

    /** One stay in one state, retries included. */
    private final class Visit {
        private final Activity branch;
        private final Definition definition;
        private final State state;
        private final JsonNode input;
        private final Instant enteredAt = kernel.now();
        private final int[] retriesByRetrier;
        private @Nullable String next;

        Visit(Activity branch, Definition definition, State state, JsonNode input) {
            this.branch = branch;
            this.definition = definition;
            this.state = state;
            this.input = input;
            retriesByRetrier = new int[state.retriers().size()];
            next = state.next();
        }

        void begin() {
            record(state.type() + "StateEntered", execution.measured(input, state.name()));
            onEnter.accept(state.name());
            attempt();
        }

        private void attempt() {
            execution.countTransition();
            Activity attempt = branch.part(output -> leave(next, output), this::recover);
            attempt.step(() -> work(
                    attempt.part(
                            result -> attempt.succeed(execution.measured(
                                    state.flow().output(input, execution.measured(result, state.name()), this::context),
                                    state.name())),
                            attempt::fail),
                    execution.measured(state.flow().effectiveInput(input, this::context), state.name())));
        }

        private void work(Activity work, JsonNode data) {
            State.Kind kind = state.kind();
            if (kind instanceof State.Task task) {
                task.timeoutSeconds()
                        .ifPresent(seconds -> work.after(
                                State.seconds(seconds.evaluate(input, this::context), 1),
                                () -> work.fail(new StateFailure(StateFailure.TIMEOUT, null))));
                tasks.run(work, execution, state.name(), task.resource(), data);
            } else if (kind instanceof State.Pass pass) {
                work.succeed(pass.result().orElse(data));
            } else if (kind instanceof State.Choice choice) {
                next = choice.rules().stream()
                        .filter(rule -> rule.condition().holds(data, this::context))
                        .findFirst()
                        .map(State.Rule::next)
                        .or(choice::otherwise)
                        .orElseThrow(() -> StateFailure.runtime(
                                "No choice of '" + state.name() + "' matches, and it has no Default"));
                work.succeed(data);
            } else if (kind instanceof State.Wait wait) {
                work.after(wait.length(data, this::context, kernel.now()), () -> work.succeed(data));
            } else if (kind instanceof State.Parallel parallel) {
                new FanOut(
                                work,
                                parallel.branches(),
                                Collections.nCopies(parallel.branches().size(), data))
                        .start(Integer.MAX_VALUE);
            } else if (kind instanceof State.ForEach map) {
                List<JsonNode> items = items(map, data);
                int wanted = map.maxConcurrency() == 0 ? MAX_INLINE_CONCURRENCY : map.maxConcurrency();
                new FanOut(work, Collections.nCopies(items.size(), map.processor()), items)
                        .start(Math.min(wanted, MAX_INLINE_CONCURRENCY));
            } else if (kind instanceof State.Fail fail) {
                throw new StateFailure(
                        text(fail.error(), StateFailure.MAX_ERROR_LENGTH),
                        text(fail.cause(), StateFailure.MAX_CAUSE_LENGTH));
            } else {
                work.succeed(data);
            }
        }

        private List<JsonNode> items(State.ForEach map, JsonNode data) {
            JsonNode values = map.items().evaluate(data, this::context);
            if (!values.isArray()) {
                throw StateFailure.runtime("The items of '" + state.name() + "' must be an array, not " + values);
            }
            List<JsonNode> items = new ArrayList<>();
            for (JsonNode value : values) {
                Supplier<JsonNode> withItem = () -> {
                    ObjectNode context = context();
                    context.putObject("Map")
                            .putObject("Item")
                            .put("Index", items.size())
                            .set("Value", value);
                    return context;
                };
                items.add(map.selector()
                        .map(selector -> selector.evaluate(data, withItem))
                        .orElse(value));
            }
            return items;
        }

        private @Nullable String text(Optional<Expression> field, int maxLength) {
            JsonNode value = field.map(expression -> expression.evaluate(input, this::context))
                    .orElse(null);
            if (value != null && (!value.isTextual() || value.textValue().length() > maxLength)) {
                throw StateFailure.runtime(
                        "'" + state.name() + "' needs a string of at most " + maxLength + " characters, not " + value);
            }
            return value == null ? null : value.textValue();
        }

        private void recover(StateFailure failure) {
            for (int i = 0; i < retriesByRetrier.length; i++) {
                Retrier retrier = state.retriers().get(i);
                if (matches(retrier.errors(), failure)) {
                    if (retriesByRetrier[i] >= retrier.maxAttempts()) {
                        break;
                    }
                    branch.after(retrier.delay(retriesByRetrier[i]++, kernel.random()), this::attempt);
                    return;
                }
            }
            Catcher catcher = state.catchers().stream()
                    .filter(candidate -> matches(candidate.errors(), failure))
                    .findFirst()
                    .orElseThrow(() -> failure);
            leave(catcher.next(), execution.measured(catcher.output(input, failure), state.name()));
        }

        private boolean matches(List<String> errors, StateFailure failure) {
            String error = requireNonNullElse(failure.error(), "");
            if (error.equals(StateFailure.RUNTIME)) {
                return false;
            }
            if (errors.contains(error)) {
                return true;
            }
            if (error.equals(StateFailure.DATA_LIMIT)
                    && !kernel.behaviours().isOn(StepFunctions.WILDCARDS_CATCH_DATA_LIMIT)) {
                return false;
            }
            return errors.contains("States.ALL")
                    || (errors.contains(StateFailure.TASK_FAILED) && !error.equals(StateFailure.TIMEOUT));
        }

        private void leave(@Nullable String target, JsonNode output) {
            record(state.type() + "StateExited", output);
            if (target == null) {
                branch.succeed(output);
            } else {
                enter(branch, definition, target, output);
            }
        }

        private void record(String type, @Nullable JsonNode data) {
            execution.record(new Event(kernel.now(), type, state.name(), data, null, null));
        }

        private ObjectNode context() {
            ObjectNode context = Json.object();
            context.putObject("Execution")
                    .put("Id", execution.arn())
                    .put("Name", execution.name())
                    .put("StartTime", execution.startedAt().toString())
                    .put("RedriveCount", 0)
                    .set("Input", execution.history().get(0).data());
            context.putObject("StateMachine")
                    .put("Id", execution.machineArn())
                    .put("Name", StepFunctions.lastPart(execution.machineArn()));
            ObjectNode current =
                    context.putObject("State").put("Name", state.name()).put("EnteredTime", enteredAt.toString());
            if (RETRIED_TYPES.contains(state.type())) {
                current.put("RetryCount", Arrays.stream(retriesByRetrier).sum());
            }
            return context;
        }

        /** The branches of a Parallel or the iterations of a Map. The first failure cancels the rest. */
        private final class FanOut {
            private final Activity whole;
            private final List<Definition> definitions;
            private final List<JsonNode> inputs;
            private final Map<Integer, JsonNode> outputs = new TreeMap<>();
            private int started;

            FanOut(Activity whole, List<Definition> definitions, List<JsonNode> inputs) {
                this.whole = whole;
                this.definitions = definitions;
                this.inputs = inputs;
            }

            void start(int atOnce) {
                record(state.type() + "StateStarted", null);
                while (started < Math.min(atOnce, inputs.size())) {
                    startNext();
                }
                joinIfDone();
            }

            private void startNext() {
                int index = started++;
                recordIteration("Started");
                Activity part = whole.part(
                        output -> {
                            recordIteration("Succeeded");
                            outputs.put(index, output);
                            if (started < inputs.size()) {
                                startNext();
                            }
                            joinIfDone();
                        },
                        failure -> {
                            recordIteration("Failed");
                            record(state.type() + "StateFailed", null);
                            whole.fail(failure);
                        });
                enter(part, definitions.get(index), definitions.get(index).startAt(), inputs.get(index));
            }

            private void joinIfDone() {
                if (outputs.size() == inputs.size()) {
                    record(state.type() + "StateSucceeded", null);
                    whole.succeed(Json.array().addAll(outputs.values()));
                }
            }

            private void recordIteration(String phase) {
                if (state.kind() instanceof State.ForEach) {
                    record("MapIteration" + phase, null);
                }
            }
        }
    }
}
