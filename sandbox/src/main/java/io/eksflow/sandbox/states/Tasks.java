package io.eksflow.sandbox.states;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.eksflow.sandbox.asl.StateFailure;
import io.eksflow.sandbox.kernel.Json;
import io.eksflow.sandbox.kernel.Kernel;
import io.eksflow.sandbox.kernel.NotModelled;
import io.eksflow.sandbox.lambda.Lambda;
import io.eksflow.sandbox.lambda.Outcome;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.sfn.model.ExecutionStatus;

/** What a Task state can call: a function, or another state machine. */
final class Tasks {
    private static final Set<String> CHILD_PARAMETERS = Set.of("StateMachineArn", "Name", "Input");

    private final Kernel kernel;
    private final Lambda lambda;
    private final StepFunctions service;

    Tasks(Kernel kernel, Lambda lambda, StepFunctions service) {
        this.kernel = kernel;
        this.lambda = lambda;
        this.service = service;
    }

    void run(Activity task, Execution execution, String state, String resource, JsonNode input) {
        var history = new TaskHistory(execution, state);
        String startExecution = "arn:" + kernel.identity().partition() + ":states:::states:startExecution";
        if (resource.startsWith(lambda.arn(""))) {
            invoke(task, history, resource, input);
        } else if (resource.equals(startExecution) || resource.equals(startExecution + ".sync:2")) {
            history.add("TaskScheduled");
            history.add("TaskStarted");
            task.after(
                    kernel.durations().platform("childExecutionStart"),
                    () -> startChild(task, history, input, !resource.equals(startExecution)));
        } else {
            throw new NotModelled("the Task resource " + resource);
        }
    }

    private void invoke(Activity task, TaskHistory history, String function, JsonNode input) {
        history.add("LambdaFunctionScheduled");
        history.add("LambdaFunctionStarted");
        lambda.invoke(
                function,
                input.toString(),
                outcome -> task.step(() -> {
                    if (outcome instanceof Outcome.Failed failed) {
                        throw history.failed("LambdaFunctionFailed", failed.error(), failed.cause());
                    }
                    String payload = ((Outcome.Returned) outcome).payload();
                    history.add("LambdaFunctionSucceeded");
                    task.succeed(
                            payload.isEmpty()
                                    ? NullNode.getInstance()
                                    : Json.tryParse(payload)
                                            .orElseThrow(() -> StateFailure.runtime(
                                                    "The function's output is not JSON: " + payload)));
                }));
    }

    private void startChild(Activity task, TaskHistory history, JsonNode parameters, boolean await) {
        if (!parameters.propertyStream().allMatch(field -> CHILD_PARAMETERS.contains(field.getKey()))) {
            throw new NotModelled("these parameters of startExecution: " + parameters);
        }
        JsonNode input = parameters.has("Input") ? parameters.get("Input") : Json.object();
        Execution child;
        try {
            child = service.start(
                    parameters.path("StateMachineArn").asText(),
                    parameters.path("Name").textValue(),
                    input.isTextual() ? input.textValue() : input.toString());
        } catch (AwsServiceException e) {
            throw history.failed("TaskFailed", "StepFunctions." + e.getClass().getSimpleName(), e.getMessage());
        }
        if (!await) {
            history.add("TaskSucceeded");
            task.succeed(Json.object()
                    .put("ExecutionArn", child.arn())
                    .put("StartDate", child.startedAt().toEpochMilli()));
            return;
        }
        history.add("TaskSubmitted");
        child.whenEnded(() -> task.after(
                kernel.durations().platform("childExecutionReturn"), () -> childEnded(task, history, child)));
        task.whenOver(() -> {
            if (kernel.behaviours().isOn(StepFunctions.ABORT_STOPS_CHILDREN)) {
                service.stop(child, null, "The Task state in the parent execution was aborted");
            }
        });
    }

    private static void childEnded(Activity task, TaskHistory history, Execution child) {
        Execution.End end = child.end().orElseThrow();
        ObjectNode description = Json.object()
                .put("ExecutionArn", child.arn())
                .put("Name", child.name())
                .put("StateMachineArn", child.machineArn())
                .put("Status", end.status().toString())
                .put("StartDate", child.startedAt().toEpochMilli())
                .put("StopDate", end.at().toEpochMilli());
        if (end.status() != ExecutionStatus.SUCCEEDED) {
            description.put("Input", child.input());
            Optional.ofNullable(end.error()).ifPresent(error -> description.put("Error", error));
            Optional.ofNullable(end.cause()).ifPresent(cause -> description.put("Cause", cause));
            throw history.failed("TaskFailed", StateFailure.TASK_FAILED, description.toString());
        }
        description.set("Input", Json.parse(child.input()));
        description.set("Output", Json.parse(requireNonNull(end.output())));
        history.add("TaskSucceeded");
        task.succeed(description);
    }

    private final class TaskHistory {
        private final Execution execution;
        private final String state;

        TaskHistory(Execution execution, String state) {
            this.execution = execution;
            this.state = state;
        }

        void add(String type) {
            execution.record(new Event(kernel.now(), type, state, null, null, null));
        }

        StateFailure failed(String type, String error, @Nullable String cause) {
            var failure = new StateFailure(error, cause);
            execution.record(new Event(kernel.now(), type, state, null, error, failure.cause()));
            return failure;
        }
    }
}
