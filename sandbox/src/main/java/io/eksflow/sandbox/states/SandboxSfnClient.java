package io.eksflow.sandbox.states;

import static java.util.Objects.requireNonNullElse;

import io.eksflow.sandbox.kernel.AwsErrors;
import io.eksflow.sandbox.kernel.Calls;
import io.eksflow.sandbox.kernel.Kernel;
import io.eksflow.sandbox.kernel.NotModelled;
import io.eksflow.sandbox.kernel.Page;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.sfn.SfnClient;
import software.amazon.awssdk.services.sfn.model.DescribeExecutionRequest;
import software.amazon.awssdk.services.sfn.model.DescribeExecutionResponse;
import software.amazon.awssdk.services.sfn.model.ExecutionListItem;
import software.amazon.awssdk.services.sfn.model.ExecutionStatus;
import software.amazon.awssdk.services.sfn.model.GetExecutionHistoryRequest;
import software.amazon.awssdk.services.sfn.model.GetExecutionHistoryResponse;
import software.amazon.awssdk.services.sfn.model.HistoryEvent;
import software.amazon.awssdk.services.sfn.model.ListExecutionsRequest;
import software.amazon.awssdk.services.sfn.model.ListExecutionsResponse;
import software.amazon.awssdk.services.sfn.model.StartExecutionRequest;
import software.amazon.awssdk.services.sfn.model.StartExecutionResponse;
import software.amazon.awssdk.services.sfn.model.StopExecutionRequest;
import software.amazon.awssdk.services.sfn.model.StopExecutionResponse;

/** The Step Functions API. */
final class SandboxSfnClient implements SfnClient {
    private static final int PAGE_SIZE = 20;

    private final Kernel kernel;
    private final StepFunctions service;
    private final Calls calls;

    SandboxSfnClient(Kernel kernel, StepFunctions service, Calls calls) {
        this.kernel = kernel;
        this.service = service;
        this.calls = calls;
    }

    @Override
    public StartExecutionResponse startExecution(StartExecutionRequest request) {
        AwsErrors.onlyFields(request, "stateMachineArn", "name", "input");
        return calls.write("states:StartExecution", request, () -> {
            Execution execution =
                    service.start(request.stateMachineArn(), request.name(), requireNonNullElse(request.input(), "{}"));
            return StartExecutionResponse.builder()
                    .executionArn(execution.arn())
                    .startDate(execution.startedAt())
                    .build();
        });
    }

    @Override
    public StopExecutionResponse stopExecution(StopExecutionRequest request) {
        return calls.write("states:StopExecution", request, () -> {
            Execution execution = service.execution(request.executionArn());
            service.stop(execution, request.error(), request.cause());
            return StopExecutionResponse.builder()
                    .stopDate(execution.end().orElseThrow().at())
                    .build();
        });
    }

    @Override
    public DescribeExecutionResponse describeExecution(DescribeExecutionRequest request) {
        AwsErrors.onlyFields(request, "executionArn");
        return calls.read("states:DescribeExecution", request, () -> {
            Execution execution = service.execution(request.executionArn());
            if (!isVisible(execution.startedAt())) {
                throw StepFunctions.noSuchExecution(execution.arn());
            }
            DescribeExecutionResponse.Builder reply = DescribeExecutionResponse.builder()
                    .executionArn(execution.arn())
                    .stateMachineArn(execution.machineArn())
                    .name(execution.name())
                    .input(execution.input())
                    .startDate(execution.startedAt())
                    .status(ExecutionStatus.RUNNING);
            visibleEnd(execution)
                    .ifPresent(end -> reply.status(end.status())
                            .stopDate(end.at())
                            .output(end.output())
                            .error(end.error())
                            .cause(end.cause()));
            return reply.build();
        });
    }

    @Override
    public ListExecutionsResponse listExecutions(ListExecutionsRequest request) {
        AwsErrors.onlyFields(request, "stateMachineArn", "statusFilter", "maxResults", "nextToken");
        return calls.read("states:ListExecutions", request, () -> {
            service.machine(request.stateMachineArn());
            List<ExecutionListItem> newestFirst = new ArrayList<>(service.executions().stream()
                    .filter(execution -> execution.machineArn().equals(request.stateMachineArn())
                            && isVisible(execution.startedAt()))
                    .map(this::listItem)
                    .filter(item -> request.statusFilter() == null || item.status() == request.statusFilter())
                    .toList());
            Collections.reverse(newestFirst);
            Page<ExecutionListItem> page =
                    kernel.page(newestFirst, request.nextToken(), request.maxResults(), PAGE_SIZE);
            return ListExecutionsResponse.builder()
                    .executions(page.items())
                    .nextToken(page.nextToken())
                    .build();
        });
    }

    @Override
    public GetExecutionHistoryResponse getExecutionHistory(GetExecutionHistoryRequest request) {
        return calls.read("states:GetExecutionHistory", request, () -> {
            List<Event> history = service.execution(request.executionArn()).history();
            if (history.isEmpty()) {
                throw new NotModelled("the history of an execution that succeeded before the sandbox was last saved");
            }
            boolean reverse = Boolean.TRUE.equals(request.reverseOrder());
            boolean withData = !Boolean.FALSE.equals(request.includeExecutionData());
            List<Integer> order = IntStream.range(0, history.size())
                    .mapToObj(i -> reverse ? history.size() - 1 - i : i)
                    .toList();
            Page<Integer> page = kernel.page(order, request.nextToken(), request.maxResults(), PAGE_SIZE);
            return GetExecutionHistoryResponse.builder()
                    .events(page.items().stream()
                            .map(i -> historyEvent(
                                    i + 1,
                                    withData ? history.get(i) : history.get(i).withoutData()))
                            .toList())
                    .nextToken(page.nextToken())
                    .build();
        });
    }

    private static HistoryEvent historyEvent(long id, Event event) {
        HistoryEvent.Builder built =
                HistoryEvent.builder().id(id).timestamp(event.at()).type(event.type());
        String data = event.data() == null ? null : event.data().toString();
        switch (event.type().replaceFirst("^\\w+(StateEntered|StateExited)$", "$1")) {
            case "StateEntered" ->
                built.stateEnteredEventDetails(
                        details -> details.name(event.state()).input(data));
            case "StateExited" ->
                built.stateExitedEventDetails(
                        details -> details.name(event.state()).output(data));
            case "LambdaFunctionFailed" ->
                built.lambdaFunctionFailedEventDetails(
                        details -> details.error(event.error()).cause(event.cause()));
            case "TaskFailed" ->
                built.taskFailedEventDetails(
                        details -> details.error(event.error()).cause(event.cause()));
            case "ExecutionFailed" ->
                built.executionFailedEventDetails(
                        details -> details.error(event.error()).cause(event.cause()));
            case "ExecutionAborted" ->
                built.executionAbortedEventDetails(
                        details -> details.error(event.error()).cause(event.cause()));
            default -> {}
        }
        return built.build();
    }

    private ExecutionListItem listItem(Execution execution) {
        Optional<Execution.End> end = visibleEnd(execution);
        return ExecutionListItem.builder()
                .executionArn(execution.arn())
                .stateMachineArn(execution.machineArn())
                .name(execution.name())
                .startDate(execution.startedAt())
                .status(end.map(Execution.End::status).orElse(ExecutionStatus.RUNNING))
                .stopDate(end.map(Execution.End::at).orElse(null))
                .build();
    }

    private Optional<Execution.End> visibleEnd(Execution execution) {
        return execution.end().filter(end -> isVisible(end.at()));
    }

    private boolean isVisible(Instant change) {
        return !change.plus(kernel.behaviours().of(StepFunctions.READ_LAG)).isAfter(kernel.now());
    }

    @Override
    public String serviceName() {
        return SERVICE_NAME;
    }

    @Override
    public void close() {}
}
