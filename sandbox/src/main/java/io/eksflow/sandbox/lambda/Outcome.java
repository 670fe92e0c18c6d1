package io.eksflow.sandbox.lambda;

/** How an invocation ended, as its caller sees it. */
public sealed interface Outcome {
    record Returned(String payload) implements Outcome {}

    /** The error has the name under which Step Functions reports it. */
    record Failed(String error, String cause) implements Outcome {}
}
