package io.eksflow.sandbox.kernel;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at an API call. A retry by the SDK is another.
 *
 * @param action the IAM action, such as {@code ec2:CreateTags}
 * @param error the error code that the caller saw, if any
 * @param tookEffect whether the service carried it out, which a caller who lost the reply cannot know
 */
public record Call(
        Instant at,
        Caller caller,
        String action,
        Object request,
        boolean write,
        boolean tookEffect,
        @Nullable String error) {}
