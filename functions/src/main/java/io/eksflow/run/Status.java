package io.eksflow.run;

public enum Status {
    SUCCEEDED,
    /** Work started and did not finish. */
    FAILED,
    /** Nothing was written. */
    REFUSED
}
