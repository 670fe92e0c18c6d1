package io.eksflow.sandbox.kernel;

/** The sandbox was asked for something it does not simulate. An Error, so that no handler swallows it. */
public final class NotModelled extends Error {
    private static final long serialVersionUID = 1;

    public NotModelled(String what) {
        super("The sandbox does not model " + what);
    }
}
