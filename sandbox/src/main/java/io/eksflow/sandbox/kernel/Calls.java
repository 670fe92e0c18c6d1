package io.eksflow.sandbox.kernel;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkException;

/**
 * The gate between one caller and the services. It charges time, applies rate limits and faults, logs each
 * attempt and plays the SDK's standard retries.
 */
public final class Calls {
    private static final int STANDARD_ATTEMPTS = 3;

    private final Kernel kernel;
    private final Caller caller;
    private final int attempts;

    Calls(Kernel kernel, Caller caller) {
        this(kernel, caller, STANDARD_ATTEMPTS);
    }

    private Calls(Kernel kernel, Caller caller, int attempts) {
        this.kernel = kernel;
        this.caller = caller;
        this.attempts = attempts;
    }

    public Caller caller() {
        return caller;
    }

    public Calls withoutRetries() {
        return new Calls(kernel, caller, 1);
    }

    public <T> T read(String action, Object request, Supplier<T> service) {
        return withRetries(new Faults.Attempt(caller, action, request, false), service);
    }

    /** After a lost reply {@code service} runs again, so settle any token that the SDK would invent beforehand. */
    public <T> T write(String action, Object request, Supplier<T> service) {
        return withRetries(new Faults.Attempt(caller, action, request, true), service);
    }

    private <T> T withRetries(Faults.Attempt call, Supplier<T> service) {
        for (int attempt = 1; ; attempt++) {
            try {
                return once(call, service);
            } catch (SdkException e) {
                boolean throttled = e instanceof AwsServiceException reply && reply.isThrottlingException();
                boolean broken = e instanceof AwsServiceException reply
                        ? reply.statusCode() >= 500 && reply.statusCode() != 501
                        : e.getCause() instanceof IOException;
                if (attempt == attempts || !(throttled || broken)) {
                    throw e;
                }
                int ceilingMillis = (throttled ? 1000 : 100) << (attempt - 1);
                kernel.timeline().sleep(Duration.ofMillis(kernel.random().nextInt(ceilingMillis)));
            }
        }
    }

    private <T> T once(Faults.Attempt call, Supplier<T> service) {
        kernel.timeline().sleep(kernel.durations().platform("awsCall"));
        Fault fault = kernel.admits(call.action()) ? kernel.faults().at(call) : Fault.THROTTLED;
        T reply;
        try {
            refuse(call, fault);
            reply = service.get();
        } catch (SdkException e) {
            log(
                    call,
                    false,
                    e instanceof AwsServiceException error
                            ? error.awsErrorDetails().errorCode()
                            : e.getClass().getSimpleName());
            throw e;
        }
        if (fault == Fault.LOST_REPLY) {
            log(call, true, "LostReply");
            throw SdkClientException.create(
                    "Unable to execute HTTP request: Read timed out", new SocketTimeoutException("Read timed out"));
        }
        Optional<Fiber> victim = kernel.timeline().runningFiber().filter(fiber -> fault == Fault.KILLED);
        log(call, true, victim.isPresent() ? "Killed" : null);
        victim.ifPresent(fiber -> {
            fiber.kill();
            fiber.checkAlive();
        });
        return reply;
    }

    private void refuse(Faults.Attempt call, @Nullable Fault fault) {
        if (fault == Fault.THROTTLED) {
            throw FaultReplies.throttled(call.action());
        }
        if (fault == Fault.SERVER_ERROR) {
            throw FaultReplies.serverError(call.action());
        }
        if (fault == Fault.ACCESS_DENIED) {
            throw FaultReplies.accessDenied(caller, call.action());
        }
    }

    private void log(Faults.Attempt call, boolean tookEffect, @Nullable String error) {
        kernel.record(new Call(kernel.now(), caller, call.action(), call.request(), call.write(), tookEffect, error));
    }
}
