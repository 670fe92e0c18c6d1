package io.eksflow.sandbox.asl;

/** A definition that Step Functions would refuse to create. */
public final class InvalidDefinition extends RuntimeException {
    private static final long serialVersionUID = 1;

    InvalidDefinition(String message) {
        super(message);
    }
}
