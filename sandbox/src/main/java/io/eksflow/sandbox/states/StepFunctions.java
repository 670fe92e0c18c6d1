package io.eksflow.sandbox.states;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.eksflow.sandbox.asl.Definition;
import io.eksflow.sandbox.events.EventBridge;
import io.eksflow.sandbox.kernel.AwsErrors;
import io.eksflow.sandbox.kernel.Behaviour;
import io.eksflow.sandbox.kernel.Calls;
import io.eksflow.sandbox.kernel.Json;
import io.eksflow.sandbox.kernel.Kernel;
import io.eksflow.sandbox.lambda.Lambda;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sfn.SfnClient;
import software.amazon.awssdk.services.sfn.model.ExecutionAlreadyExistsException;
import software.amazon.awssdk.services.sfn.model.ExecutionDoesNotExistException;
import software.amazon.awssdk.services.sfn.model.ExecutionStatus;
import software.amazon.awssdk.services.sfn.model.InvalidExecutionInputException;
import software.amazon.awssdk.services.sfn.model.InvalidNameException;
import software.amazon.awssdk.services.sfn.model.StateMachineDoesNotExistException;
import software.amazon.awssdk.services.sfn.model.ValidationException;

/** The account's state machines and their executions. */
public final class StepFunctions {
    /** The guide says that States.ALL misses States.DataLimitExceeded; recordings show it caught. */
    public static final Behaviour<Boolean> WILDCARDS_CATCH_DATA_LIMIT =
            Behaviour.flag("wildcardsCatchDataLimit", false);

    /** Stopping the child of an aborted {@code .sync} task is only attempted. */
    public static final Behaviour<Boolean> ABORT_STOPS_CHILDREN = Behaviour.flag("abortStopsChildren", true);

    /** Status changes reach EventBridge on a best-effort basis. */
    public static final Behaviour<Boolean> STATUS_EVENTS_ARRIVE = Behaviour.flag("statusEventsArrive", true);

    /** How far DescribeExecution and ListExecutions are behind. */
    public static final Behaviour<Duration> READ_LAG =
            Behaviour.lag("executionReadLag", Duration.ZERO, Duration.ofSeconds(2));

    private static final Pattern VALID_NAME =
            Pattern.compile("[^\\s<>{}\\[\\]?*\"#%\\\\^|~`$&,;:/\\x00-\\x1f\\x7f-\\x9f]{1,80}");
    private static final int MAX_EVENT_DATA_BYTES = 248 * 1024;

    private final Kernel kernel;
    private final EventBridge events;
    private final Tasks tasks;
    private final Map<String, Definition> machines = new HashMap<>();
    private final Map<String, Execution> executions = new LinkedHashMap<>();
    private final List<BiConsumer<Execution, String>> observers = new ArrayList<>();

    public StepFunctions(Kernel kernel, Lambda lambda, EventBridge events, List<Execution.Saved> saved) {
        this.kernel = kernel;
        this.events = events;
        tasks = new Tasks(kernel, lambda, this);
        saved.stream().map(Execution::new).forEach(execution -> executions.put(execution.arn(), execution));
    }

    public List<Execution.Saved> save() {
        return executions.values().stream().map(Execution::save).toList();
    }

    public SfnClient client(Calls calls) {
        return new SandboxSfnClient(kernel, this, calls);
    }

    public String machineArn(String name) {
        return kernel.identity().arn("states", "stateMachine:" + name);
    }

    /** Creates or replaces a state machine and returns its ARN. */
    public String deploy(String name, String definition) {
        machines.put(machineArn(name), Definition.parse(definition));
        return machineArn(name);
    }

    /** Calls the observer whenever an execution has entered a state, whose work has yet to start. It may stop the execution. */
    public void onStateEntered(BiConsumer<Execution, String> observer) {
        observers.add(observer);
    }

    /** Oldest first. */
    public List<Execution> executions() {
        return List.copyOf(executions.values());
    }

    public Execution execution(String arn) {
        Execution execution = executions.get(arn);
        if (execution == null) {
            throw noSuchExecution(arn);
        }
        return execution;
    }

    public Execution start(String machineArn, @Nullable String requestedName, String input) {
        String name = requestedName != null ? requestedName : kernel.ids().uuid();
        Definition definition = machine(machineArn);
        if (!VALID_NAME.matcher(name).matches()) {
            throw AwsErrors.of(InvalidNameException.builder(), 400, "InvalidName", "Invalid Name: '" + name + "'");
        }
        if (input.getBytes(UTF_8).length > Execution.MAX_PAYLOAD_BYTES) {
            throw AwsErrors.of(
                    ValidationException.builder(),
                    400,
                    "ValidationException",
                    "1 validation error detected: Value at 'input' failed to satisfy constraint: Member must have length less than or equal to 262144");
        }
        JsonNode document = Json.tryParse(input)
                .orElseThrow(() -> AwsErrors.of(
                        InvalidExecutionInputException.builder(),
                        400,
                        "InvalidExecutionInput",
                        "Invalid State Machine Execution Input"));
        String arn = kernel.identity().arn("states", "execution:" + lastPart(machineArn) + ":" + name);
        Execution earlier = executions.get(arn);
        if (earlier != null) {
            if (earlier.isRunning() && earlier.input().equals(input)) {
                return earlier;
            }
            throw AwsErrors.of(
                    ExecutionAlreadyExistsException.builder(),
                    400,
                    "ExecutionAlreadyExists",
                    "Execution Already Exists: '" + arn + "'");
        }
        var execution = new Execution(new Execution.Start(arn, machineArn, name, input, kernel.now()));
        executions.put(arn, execution);
        announce(execution);
        new Interpreter(
                        kernel,
                        execution,
                        tasks,
                        state -> observers.forEach(observer -> observer.accept(execution, state)))
                .start(definition, document);
        execution.whenEnded(() -> announce(execution));
        return execution;
    }

    /** No further state runs, not even a Catch. Invocations under way run on. */
    public void stop(Execution execution, @Nullable String error, @Nullable String cause) {
        execution.finish(new Execution.End(ExecutionStatus.ABORTED, kernel.now(), null, error, cause));
    }

    Definition machine(String arn) {
        Definition definition = machines.get(arn);
        if (definition == null) {
            throw AwsErrors.of(
                    StateMachineDoesNotExistException.builder(),
                    400,
                    "StateMachineDoesNotExist",
                    "State Machine Does Not Exist: '" + arn + "'");
        }
        return definition;
    }

    static RuntimeException noSuchExecution(String arn) {
        return AwsErrors.of(
                ExecutionDoesNotExistException.builder(),
                400,
                "ExecutionDoesNotExist",
                "Execution Does Not Exist: '" + arn + "'");
    }

    static String lastPart(String arn) {
        return arn.substring(arn.lastIndexOf(':') + 1);
    }

    private void announce(Execution execution) {
        if (!kernel.behaviours().isOn(STATUS_EVENTS_ARRIVE)) {
            return;
        }
        Optional<Execution.End> end = execution.end();
        String output = end.map(Execution.End::output).orElse(null);
        boolean fits =
                (execution.input() + requireNonNullElse(output, "")).getBytes(UTF_8).length <= MAX_EVENT_DATA_BYTES;
        ObjectNode detail = Json.object()
                .put("executionArn", execution.arn())
                .put("stateMachineArn", execution.machineArn())
                .put("name", execution.name())
                .put("status", execution.status().toString())
                .put("startDate", execution.startedAt().toEpochMilli())
                .put("stopDate", end.map(ended -> ended.at().toEpochMilli()).orElse(null))
                .put("input", fits ? execution.input() : null)
                .put("output", output)
                .put("error", end.map(Execution.End::error).orElse(null))
                .put("cause", end.map(Execution.End::cause).orElse(null));
        events.publish(
                EventBridge.DEFAULT_BUS,
                "aws.states",
                "Step Functions Execution Status Change",
                List.of(execution.arn()),
                detail);
    }
}
