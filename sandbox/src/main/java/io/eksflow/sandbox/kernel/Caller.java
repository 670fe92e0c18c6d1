package io.eksflow.sandbox.kernel;

/**
 * Whoever holds a client.
 *
 * @param name the function's name, or {@code admin} for the person
 * @param roleArn the IAM role it acts as
 */
public record Caller(String name, String roleArn) {}
