package io.eksflow.cli.connect;

/** The command cannot start, and has changed nothing. The message is one sentence that ends in the next step. */
public final class Unusable extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unusable(String sentence) {
        super(sentence);
    }

    public Unusable(String sentence, Throwable cause) {
        super(sentence, cause);
    }
}
