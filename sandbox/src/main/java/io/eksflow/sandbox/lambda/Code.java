package io.eksflow.sandbox.lambda;

import java.io.IOException;
import java.time.Instant;

/** What one execution environment runs. */
public interface Code {
    /** What the runtime tells a handler about its invocation. */
    record Context(String requestId, String functionArn, Instant deadline) {}

    byte[] invoke(byte[] payload, Context context) throws IOException;
}
