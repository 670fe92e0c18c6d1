package io.eksflow.sandbox.states;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.sandbox.events.EventBridge;
import io.eksflow.sandbox.kernel.Fault;
import io.eksflow.sandbox.kernel.Json;
import io.eksflow.sandbox.kernel.Kernel;
import io.eksflow.sandbox.kernel.NotModelled;
import io.eksflow.sandbox.lambda.Invocation;
import io.eksflow.sandbox.lambda.Lambda;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.sfn.model.ExecutionAlreadyExistsException;
import software.amazon.awssdk.services.sfn.model.ExecutionStatus;
import software.amazon.awssdk.services.sfn.model.InvalidNameException;

class StepFunctionsTest {
    private static final String WAIT = "'A': {'Type': 'Wait', 'Seconds': 10, 'End': true}";
    private static final String CATCH_ALL =
            "'Catch': [{'ErrorEquals': ['States.ALL'], 'ResultPath': '$.error', 'Next': 'Caught'}], 'End': true}, 'Caught': {'Type': 'Succeed'}";

    private final Kernel kernel = new Kernel("us-west-2", 1);
    private final Lambda lambda = new Lambda(kernel);
    private final EventBridge events = new EventBridge(kernel);
    private final StepFunctions service = new StepFunctions(kernel, lambda, events, List.of());

    private String machine(String name, String states) {
        return service.deploy(name, ("{'StartAt': 'A', 'States': {" + states + "}}").replace('\'', '"'));
    }

    private Execution run(String states, String input) {
        Execution execution = service.start(machine("main", states), null, input.replace('\'', '"'));
        kernel.timeline().drain();
        return execution;
    }

    /** The start of a Task state that calls a function with this body. */
    private String task(UnaryOperator<String> body) {
        String arn = lambda.deploy(
                "f",
                Duration.ofSeconds(30),
                () -> (payload, context) ->
                        body.apply(new String(payload, UTF_8)).getBytes(UTF_8));
        return "'A': {'Type': 'Task', 'Resource': '" + arn + "', ";
    }

    private String child(String states) {
        return "'A': {'Type': 'Task', 'Resource': 'arn:aws:states:::states:startExecution.sync:2', 'Parameters': {'StateMachineArn': '"
                + machine("child", states) + "', 'Input.$': '$'}, ";
    }

    private static Execution.End end(Execution execution) {
        return execution.end().orElseThrow();
    }

    private static JsonNode output(Execution execution) {
        return Json.parse(end(execution).output());
    }

    private static Duration length(Execution execution) {
        return Duration.between(execution.startedAt(), end(execution).at());
    }

    @Test
    void dataPassesThroughEveryFilterInOrder() {
        Execution execution = run(
                task(input -> input)
                        + "'InputPath': '$.in', 'Parameters': {'v.$': '$.x', 'state.$': '$$.State.Name'}, 'ResultSelector': {'w.$': '$.v', 's.$': '$.state'}, 'ResultPath': '$.in.r', 'OutputPath': '$.in', 'End': true}",
                "{'in': {'x': 1}}");
        assertThat(end(execution).output()).isEqualTo("{\"x\":1,\"r\":{\"w\":1,\"s\":\"A\"}}");
        assertThat(execution.history()).hasSize(2 + 5);
        assertThat(length(execution)).isEqualTo(Duration.ofMillis(2050));
    }

    @Test
    void retriesBackOffUpToTheirCapAndAreThenCaught() {
        Execution execution = run(
                task(input -> {
                            throw new IllegalStateException("no");
                        })
                        + "'Retry': [{'ErrorEquals': ['java.lang.IllegalStateException'], 'IntervalSeconds': 2, 'BackoffRate': 3, 'MaxDelaySeconds': 10}], "
                        + CATCH_ALL,
                "{}");
        assertThat(lambda.invocations()).extracting(Invocation::cold).containsExactly(true, false, false, false);
        assertThat(length(execution).toSeconds()).isEqualTo(2 + 2 + 6 + 10);
        assertThat(Json.parse(output(execution).at("/error/Cause").asText())
                        .get("errorMessage")
                        .asText())
                .isEqualTo("no");
        assertThat(execution.history()).hasSize(2 + 5 + 3 * 3 + 2);
        assertThat(execution.transitions()).isEqualTo(2 + 4 + 1);
    }

    @Test
    void aFunctionThatOverrunsIsKilled() {
        Execution execution = run(
                task(input -> {
                            kernel.timeline().sleep(Duration.ofMinutes(5));
                            return input;
                        })
                        + "'End': true}",
                "{}");
        assertThat(end(execution).error()).isEqualTo("Sandbox.Timedout");
        assertThat(length(execution).toSeconds()).isEqualTo(32);
    }

    @Test
    void aCrashLosesTheWarmEnvironment() {
        kernel.faults().inject(Fault.KILLED, "s3:PutObject");
        Execution execution = run(
                task(input -> kernel.calls(kernel.admin()).write("s3:PutObject", input, () -> input))
                        + "'Retry': [{'ErrorEquals': ['Lambda.Unknown']}], 'End': true}",
                "{}");
        assertThat(execution.status()).isEqualTo(ExecutionStatus.SUCCEEDED);
        assertThat(lambda.invocations()).extracting(Invocation::cold).containsExactly(true, true);
    }

    @Test
    void noCatchHidesAnOperationThatIsNotModelled() {
        String states = task(input -> service.client(kernel.calls(kernel.admin()))
                        .listActivities()
                        .toString())
                + CATCH_ALL;
        assertThatThrownBy(() -> run(states, "{}"))
                .isInstanceOf(NotModelled.class)
                .hasMessageContaining("listActivities");
    }

    @Test
    void aDuplicateInvocationRunsUnheard() {
        lambda.duplicateWhen(function -> true);
        assertThat(run(task(input -> input) + "'End': true}", "{}").history()).hasSize(7);
        assertThat(lambda.invocations()).hasSize(2);
    }

    @Test
    void aFailingAsynchronousInvocationIsTriedThreeTimes() {
        task(input -> {
            throw new IllegalStateException();
        });
        List<String> dead = new ArrayList<>();
        lambda.invokeAsync(lambda.arn("f"), "{}", failure -> dead.add(failure.error()));
        kernel.timeline().drain();
        assertThat(dead).containsExactly("java.lang.IllegalStateException");
        assertThat(lambda.invocations()).hasSize(3);
    }

    @Test
    void aTaskTimeoutLeavesItsInvocationRunning() {
        Execution execution = run(task(input -> input) + "'TimeoutSeconds': 1, 'End': true}", "{}");
        assertThat(end(execution).error()).isEqualTo("States.Timeout");
        assertThat(lambda.invocations()).hasSize(1);
    }

    @Test
    void catchAllMissesBadPathsAndOversizedResults() {
        assertThat(end(run(task(input -> input) + "'InputPath': '$.gone', " + CATCH_ALL, "{}"))
                        .error())
                .isEqualTo("States.Runtime");
        assertThat(end(run(task(input -> '"' + "é".repeat(131_072) + '"') + CATCH_ALL, "{}"))
                        .error())
                .isEqualTo("States.DataLimitExceeded");
    }

    @Test
    void aMapRunsFortyAtOnceAndKeepsItsOrder() {
        List<Integer> items = IntStream.range(0, 41).boxed().toList();
        Execution execution = run(
                "'A': {'Type': 'Map', 'MaxConcurrency': 100, 'ItemSelector': {'i.$': '$$.Map.Item.Index'}, 'End': true, 'ItemProcessor': {'StartAt': 'B', 'States': {'B': {'Type': 'Wait', 'Seconds': 10, 'OutputPath': '$.i', 'End': true}}}}",
                items.toString());
        assertThat(output(execution)).isEqualTo(Json.parse(items.toString()));
        assertThat(length(execution).toSeconds()).isEqualTo(20);
        assertThat(execution.history()).hasSize(2 + 4 + 41 * 4);
    }

    @Test
    void aFailingBranchCancelsItsSiblings() {
        Execution execution = run(
                "'A': {'Type': 'Parallel', 'Branches': [{'StartAt': 'B', 'States': {'B': {'Type': 'Wait', 'Seconds': 9, 'End': true}}}, {'StartAt': 'C', 'States': {'C': {'Type': 'Fail', 'ErrorPath': '$.e'}}}], "
                        + CATCH_ALL,
                "{'e': 'Broken'}");
        assertThat(output(execution).at("/error/Error").asText()).isEqualTo("Broken");
        assertThat(kernel.now()).isEqualTo(execution.startedAt());
    }

    @Test
    void anEndlessLoopRunsOutOfHistory() {
        Execution execution = run(
                "'A': {'Type': 'Choice', 'Choices': [{'Variable': '$.x', 'IsPresent': true, 'Next': 'B'}], 'Default': 'A'}, 'B': {'Type': 'Succeed'}",
                "{}");
        assertThat(execution.status()).isEqualTo(ExecutionStatus.FAILED);
        assertThat(execution.history()).hasSize(25_000);
    }

    @Test
    void aChildReturnsJsonAndFailsAsTaskFailed() {
        assertThat(output(run(child(WAIT) + "'End': true}", "{'x': 1}"))
                        .at("/Output/x")
                        .asInt())
                .isEqualTo(1);
        Execution.End failed = end(run(child("'A': {'Type': 'Fail', 'Error': 'Inner'}") + "'End': true}", "{}"));
        assertThat(failed.error()).isEqualTo("States.TaskFailed");
        assertThat(Json.parse(failed.cause()).get("Error").asText()).isEqualTo("Inner");
    }

    @Test
    void aStopSkipsCatchAbortsTheChildAndIsAnnounced() {
        List<String> aborted = new ArrayList<>();
        events.addRule(
                "default",
                Json.parse("{\"detail\": {\"status\": [\"ABORTED\"]}}"),
                event -> aborted.add(event.at("/detail/stateMachineArn").asText()));
        kernel.timeline()
                .after(
                        Duration.ofSeconds(5),
                        () -> service.stop(service.executions().get(0), null, null));
        Execution parent = run(child(WAIT) + CATCH_ALL, "{}");
        assertThat(parent.history()).extracting(Event::state).doesNotContain("Caught");
        assertThat(aborted).containsExactlyInAnyOrder(service.machineArn("main"), service.machineArn("child"));
    }

    @Test
    void aNameIsReusableOnlyWhileRunningWithTheSameInput() {
        String machine = machine("main", WAIT);
        assertThat(service.start(machine, "one", "{}")).isSameAs(service.start(machine, "one", "{}"));
        assertThatThrownBy(() -> service.start(machine, "one", "[]"))
                .isInstanceOf(ExecutionAlreadyExistsException.class);
        kernel.timeline().drain();
        assertThatThrownBy(() -> service.start(machine, "one", "{}"))
                .isInstanceOf(ExecutionAlreadyExistsException.class);
        assertThatThrownBy(() -> service.start(machine, "a:b", "{}")).isInstanceOf(InvalidNameException.class);
        assertThatThrownBy(() -> service.start(machine, "x".repeat(81), "{}")).isInstanceOf(InvalidNameException.class);
    }
}
