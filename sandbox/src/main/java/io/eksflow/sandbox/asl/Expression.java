package io.eksflow.sandbox.asl;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Supplier;

/** Anything that yields JSON from a state's data and the context object. */
public interface Expression {
    JsonNode evaluate(JsonNode input, Supplier<JsonNode> context);
}
