package io.eksflow.sandbox.asl;

import org.jspecify.annotations.Nullable;

/** An error as the language knows it: a name that Retry and Catch match, and a cause. */
public final class StateFailure extends RuntimeException {
    public static final String RUNTIME = "States.Runtime";
    public static final String TIMEOUT = "States.Timeout";
    public static final String TASK_FAILED = "States.TaskFailed";
    public static final String DATA_LIMIT = "States.DataLimitExceeded";
    public static final int MAX_ERROR_LENGTH = 256;
    public static final int MAX_CAUSE_LENGTH = 32_768;
    private static final long serialVersionUID = 1;

    private final @Nullable String error;

    public StateFailure(@Nullable String error, @Nullable String cause) {
        super(
                cause == null ? null : cause.substring(0, Math.min(cause.length(), MAX_CAUSE_LENGTH)),
                null,
                false,
                false);
        this.error = error;
    }

    public static StateFailure runtime(String cause) {
        return new StateFailure(RUNTIME, cause);
    }

    public @Nullable String error() {
        return error;
    }

    public @Nullable String cause() {
        return getMessage();
    }
}
