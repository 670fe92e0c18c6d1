package io.eksflow.sandbox.asl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.eksflow.sandbox.kernel.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of a Catch list. */
public record Catcher(List<String> errors, @Nullable JsonPath resultPath, String next) {
    public JsonNode output(JsonNode input, StateFailure failure) {
        ObjectNode error = Json.object().put("Error", failure.error()).put("Cause", failure.cause());
        return resultPath == null ? input : resultPath.put(input, error);
    }
}
