package io.eksflow.sandbox.cloudformation;

/** A resource's properties break its schema, or an intrinsic in them cannot be resolved. */
public final class InvalidProperties extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InvalidProperties(String message) {
        super(message);
    }
}
