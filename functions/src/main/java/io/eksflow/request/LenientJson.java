package io.eksflow.request;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.config.Problem;
import io.eksflow.config.syntax.Excerpt;
import io.eksflow.json.JsonText;
import io.eksflow.runtime.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * JSON from a user, read even if it repeats a key. The sender then gets a refusal, where a strict reader would have
 * crashed and a lax one would have dropped, say, a list of nodegroups.
 */
public record LenientJson(JsonNode tree, List<Problem> problems) {
    public static LenientJson parse(byte[] json) {
        try {
            return new LenientJson(JsonText.parse(json), List.of());
        } catch (JsonProcessingException e) {
            return new LenientJson(
                    withRepeats(json),
                    List.of(Problem.of("the request is not valid JSON: " + Excerpt.of(e.getOriginalMessage()))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonNode withRepeats(byte[] json) {
        try {
            return JsonText.parseWithRepeats(json);
        } catch (IOException e) {
            return Json.object();
        }
    }
}
