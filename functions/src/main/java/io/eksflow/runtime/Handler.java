package io.eksflow.runtime;

import software.amazon.awssdk.core.exception.SdkException;

/** A Lambda function with typed input and output. It may be invoked twice for one event, and killed at any point. */
public interface Handler<I, O> {
    Class<I> inputType();

    O handle(I input);

    /** Runs the handler on JSON. AWS errors leave as one of the two exceptions whose names the workflows know. */
    default byte[] invoke(byte[] input) {
        try {
            return Json.bytes(handle(Json.read(input, inputType())));
        } catch (SdkException e) {
            throw AwsErrors.translate(e);
        }
    }
}
