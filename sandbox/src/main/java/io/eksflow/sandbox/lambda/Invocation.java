package io.eksflow.sandbox.lambda;

import java.time.Instant;

/** One finished run of a function. */
public record Invocation(String function, Instant start, Instant end, boolean cold, String payload, Outcome outcome) {}
