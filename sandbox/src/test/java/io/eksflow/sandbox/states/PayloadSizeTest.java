package io.eksflow.sandbox.states;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.sandbox.kernel.Json;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PayloadSizeTest {
    @ParameterizedTest
    @ValueSource(strings = {"{}", "[[], null, true, -1.5]", "{\"é\": [\"a\\\"b\\n\", \"😀\"], \"plain\": {\"n\": 12}}"})
    void isTheLengthOfTheCompactJson(String json) {
        JsonNode document = Json.parse(json);

        assertThat(PayloadSize.of(document)).isEqualTo(document.toString().getBytes(UTF_8).length);
    }
}
