package io.eksflow.sandbox.kernel;

/** What can go wrong with a call, whatever it asks for. */
public enum Fault {
    THROTTLED,
    SERVER_ERROR,
    ACCESS_DENIED,
    /** The call takes effect and the connection then breaks. */
    LOST_REPLY,
    /** The call takes effect and the calling handler then dies. Callers outside a function are immune. */
    KILLED
}
