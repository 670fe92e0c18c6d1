package io.eksflow.cli.connect;

/** The command did some of its work and could not do the rest. */
public final class Unfinished extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unfinished(String sentence, Throwable cause) {
        super(sentence, cause);
    }
}
