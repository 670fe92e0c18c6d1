package io.eksflow.sandbox.asl;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How data passes through a state.
 *
 * @param resultPath null when the result is discarded
 */
public record DataFlow(
        Expression inputPath,
        Expression parameters,
        Expression resultSelector,
        @Nullable JsonPath resultPath,
        Expression outputPath) {
    public JsonNode effectiveInput(JsonNode input, Supplier<JsonNode> context) {
        return parameters.evaluate(inputPath.evaluate(input, context), context);
    }

    public JsonNode output(JsonNode input, JsonNode result, Supplier<JsonNode> context) {
        JsonNode selected = resultSelector.evaluate(result, context);
        return outputPath.evaluate(resultPath == null ? input : resultPath.put(input, selected), context);
    }
}
