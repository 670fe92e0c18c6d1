package io.eksflow.sandbox.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.eksflow.sandbox.kernel.Behaviour;
import io.eksflow.sandbox.kernel.Fault;
import io.eksflow.sandbox.kernel.Faults;
import io.eksflow.sandbox.kernel.Fiber;
import io.eksflow.sandbox.kernel.Json;
import io.eksflow.sandbox.kernel.Kernel;
import io.eksflow.sandbox.kernel.NotModelled;
import io.eksflow.sandbox.kernel.Timeline;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The account's functions. Each invocation runs as a fiber, in an idle environment or a new one. */
public final class Lambda {
    /** The guide names the first for a crashed runtime; users report the second. */
    public static final Behaviour<String> CRASH_ERROR =
            new Behaviour<>("lambdaCrashError", "Lambda.Unknown", List.of("Lambda.Unknown", "Runtime.ExitError"));

    /** AWS does not say how long it keeps an idle environment. */
    public static final Behaviour<Duration> IDLE_LIFE =
            Behaviour.lag("lambdaIdleLife", Duration.ofMinutes(7), Duration.ofHours(1));

    private static final int MAX_SYNCHRONOUS_BYTES = 6 * 1024 * 1024;
    private static final int ASYNCHRONOUS_RETRIES = 2;

    private record Environment(Code code, Instant idleSince) {}

    private record Deployed(String name, Duration timeout, Supplier<Code> coldStart, Deque<Environment> idle) {}

    private final Kernel kernel;
    private final Faults faults;
    private final Map<String, Deployed> functions = new HashMap<>();
    private final List<Invocation> invocations = new ArrayList<>();
    private Predicate<String> duplicated = function -> false;
    private int concurrencyLimit = 1000;
    private int running;

    public Lambda(Kernel kernel) {
        this.kernel = kernel;
        faults = new Faults(kernel.random());
    }

    /** Returns the function's ARN. {@code coldStart} runs once for each execution environment. */
    public String deploy(String name, Duration timeout, Supplier<Code> coldStart) {
        functions.put(arn(name), new Deployed(name, timeout, coldStart, new ArrayDeque<>()));
        return arn(name);
    }

    public String arn(String name) {
        return kernel.identity().arn("lambda", "function:" + name);
    }

    /** Faults of the Invoke call itself. An attempt's action is the function's name, and its request the payload. */
    public Faults faults() {
        return faults;
    }

    /** Runs a second, unheard copy beside each invocation of a function for which the test is true. */
    public void duplicateWhen(Predicate<String> function) {
        duplicated = function;
    }

    public void limitConcurrency(int limit) {
        concurrencyLimit = limit;
    }

    public List<Invocation> invocations() {
        return Collections.unmodifiableList(invocations);
    }

    public void invoke(String arn, String payload, Consumer<Outcome> reply) {
        kernel.timeline().after(kernel.durations().platform("lambdaInvoke"), () -> admit(arn, payload, reply));
    }

    /** As CloudFormation and EventBridge invoke: a failure is tried twice more, then goes to a destination. */
    public void invokeAsync(String arn, String payload, Consumer<Outcome.Failed> afterLastFailure) {
        invokeAsync(arn, payload, 0, afterLastFailure);
    }

    private void invokeAsync(String arn, String payload, int retries, Consumer<Outcome.Failed> afterLastFailure) {
        invoke(arn, payload, outcome -> {
            if (!(outcome instanceof Outcome.Failed failed)) {
                return;
            }
            if (retries == ASYNCHRONOUS_RETRIES) {
                afterLastFailure.accept(failed);
            } else {
                kernel.timeline()
                        .after(
                                Duration.ofMinutes(retries + 1),
                                () -> invokeAsync(arn, payload, retries + 1, afterLastFailure));
            }
        });
    }

    private void admit(String arn, String payload, Consumer<Outcome> reply) {
        Deployed function = functions.get(arn);
        if (function == null) {
            reply.accept(new Outcome.Failed("Lambda.ResourceNotFoundException", "Function not found: " + arn));
            return;
        }
        Fault fault = running >= concurrencyLimit
                ? Fault.THROTTLED
                : faults.at(new Faults.Attempt(kernel.admin(), function.name(), payload, true));
        if (fault == null) {
            run(function, payload, reply);
            if (duplicated.test(function.name())) {
                run(function, payload, unheard -> {});
            }
            return;
        }
        Outcome failure =
                switch (fault) {
                    case THROTTLED -> new Outcome.Failed("Lambda.TooManyRequestsException", "Rate Exceeded.");
                    case SERVER_ERROR -> new Outcome.Failed("Lambda.ServiceException", "Internal server error");
                    case ACCESS_DENIED ->
                        new Outcome.Failed(
                                "Lambda.AWSLambdaException",
                                "Not authorized to perform: lambda:InvokeFunction on resource: " + arn);
                    case LOST_REPLY ->
                        new Outcome.Failed(
                                "Lambda.SdkClientException", "Unable to execute HTTP request: Read timed out");
                    case KILLED -> crash();
                };
        if (fault == Fault.LOST_REPLY || fault == Fault.KILLED) {
            run(function, payload, unheard -> reply.accept(failure));
        } else {
            reply.accept(failure);
        }
    }

    private void run(Deployed function, String payload, Consumer<Outcome> reply) {
        Instant start = kernel.now();
        Duration idleLife = kernel.behaviours().of(IDLE_LIFE);
        function.idle()
                .removeIf(environment -> environment.idleSince().plus(idleLife).isBefore(start));
        Environment warm = function.idle().poll();
        running++;
        kernel.timeline().spawn(() -> {
            if (warm == null) {
                kernel.timeline().sleep(kernel.durations().platform("lambdaColdStart"));
            }
            Outcome outcome = execute(function, warm, payload);
            running--;
            invocations.add(new Invocation(function.name(), start, kernel.now(), warm == null, payload, outcome));
            kernel.timeline().after(Duration.ZERO, () -> reply.accept(outcome));
        });
    }

    private Outcome execute(Deployed function, @Nullable Environment warm, String payload) {
        var context = new Code.Context(
                kernel.ids().uuid(), arn(function.name()), kernel.now().plus(function.timeout()));
        Fiber fiber = kernel.timeline().runningFiber().orElseThrow();
        Timeline.Timer timeout = kernel.timeline().after(function.timeout(), fiber::kill);
        Code code = null;
        Outcome outcome;
        try {
            code = warm != null ? warm.code() : function.coldStart().get();
            byte[] response = code.invoke(payload.getBytes(UTF_8), context);
            outcome = response.length > MAX_SYNCHRONOUS_BYTES
                    ? functionError(
                            "Function.ResponseSizeTooLarge",
                            "Response payload size exceeded maximum allowed payload size",
                            List.of())
                    : new Outcome.Returned(new String(response, UTF_8));
        } catch (UnsupportedOperationException e) {
            // What an SDK client interface throws for an operation that its sandbox class leaves out.
            throw new NotModelled("an operation that " + function.name() + " used: " + e.getStackTrace()[0]);
        } catch (IOException | RuntimeException e) {
            outcome = functionError(
                    e.getClass().getName(), String.valueOf(e.getMessage()), Arrays.asList(e.getStackTrace()));
        } catch (Fiber.Killed e) {
            outcome = crash();
        }
        timeout.cancel();
        if (fiber.wasKilled()) {
            return kernel.now().isBefore(context.deadline())
                    ? crash()
                    : functionError(
                            "Sandbox.Timedout",
                            "Task timed out after %d.00 seconds"
                                    .formatted(function.timeout().toSeconds()),
                            List.of());
        }
        if (code != null) {
            function.idle().push(new Environment(code, kernel.now()));
        }
        return outcome;
    }

    private Outcome crash() {
        String error = kernel.behaviours().of(CRASH_ERROR);
        return error.equals("Lambda.Unknown")
                ? new Outcome.Failed(
                        error, "The cause could not be determined because Lambda did not return an error type.")
                : functionError(error, "Runtime exited with error: signal: killed", List.of());
    }

    private static Outcome functionError(String type, String message, List<StackTraceElement> stack) {
        ObjectNode cause = Json.object().put("errorMessage", message).put("errorType", type);
        if (!stack.isEmpty()) {
            ArrayNode frames = cause.putArray("stackTrace");
            stack.forEach(frame -> frames.add(frame.toString()));
        }
        return new Outcome.Failed(type, cause.toString());
    }
}
