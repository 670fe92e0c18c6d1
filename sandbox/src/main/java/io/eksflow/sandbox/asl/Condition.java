package io.eksflow.sandbox.asl;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Supplier;

/** The test of a Choice rule. */
public interface Condition {
    boolean holds(JsonNode input, Supplier<JsonNode> context);
}
