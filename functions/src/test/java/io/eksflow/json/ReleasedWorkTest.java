package io.eksflow.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.run.Step;
import io.eksflow.runtime.Handlers;
import io.eksflow.runtime.Json;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** A run may be under way while eksflow is upgraded, so steps must read the plans of every release. */
class ReleasedWorkTest {
    private record Planned(Handlers step, JsonNode detail) {}

    @Test
    void everyStepReadsTheWorkThatAReleasePlannedForIt() throws IOException {
        Map<String, Class<?>> steps = Samples.classes()
                .filter(Step.class::isAssignableFrom)
                .collect(Collectors.toMap(Class::getSimpleName, type -> type));
        List<String> lines = Files.readAllLines(Path.of(
                System.getProperty("eksflow.root"), "functions/src/test/resources/released/work-format-1.jsonl"));

        assertThat(lines).isNotEmpty();
        for (String line : lines) {
            Planned work = Json.read(line, Planned.class);
            assertThatCode(() -> Json.read(
                            work.detail(), workTypeOf(steps.get(work.step().simpleName()))))
                    .as(line)
                    .doesNotThrowAnyException();
        }
    }

    private static Class<?> workTypeOf(Class<?> step) throws NoSuchMethodException {
        return (Class<?>)
                ((ParameterizedType) step.getMethod("workType").getGenericReturnType()).getActualTypeArguments()[0];
    }
}
