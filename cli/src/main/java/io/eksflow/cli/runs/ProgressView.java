package io.eksflow.cli.runs;

/** Shows a run as it goes. */
public interface ProgressView {
    void line(String text);

    void show(Snapshot snapshot);

    /** Leaves the screen fit for other output. It may be called twice, and from another thread. */
    void close();
}
