package io.eksflow.tests.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.runtime.Json;
import io.eksflow.runtime.Workflow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkflowGraphTest {
    private static final Path PAGE =
            Path.of(System.getProperty("eksflow.root", "..")).resolve("docs/workflows.md");

    private static final String INTRODUCTION = """
      # Workflows

      These graphs are generated from the files in `statemachine/`. After changing one, run
      `./mvnw test -pl tests -am -Dtest=WorkflowGraphTest -Deksflow.update`.

      A plain box is a step, which polls until it is done and is skipped when the plan has no work for it. A box with
      double sides runs once for each item. Catches are left out: in `main`, each leads to "Record the failure".
      """;

    @Test
    void thePageShowsTheShippedWorkflows() throws IOException {
        String page = INTRODUCTION
                + Stream.of(Workflow.values())
                        .map(workflow -> "\n## " + workflow.slug() + "\n\n"
                                + Json.read(workflow.definition(), JsonNode.class)
                                        .required("Comment")
                                        .asText() + "\n\n```mermaid\n" + WorkflowGraph.of(workflow) + "```\n")
                        .collect(Collectors.joining());
        if (System.getProperty("eksflow.update") != null) {
            Files.writeString(PAGE, page);
        }
        assertThat(PAGE)
                .as("docs/workflows.md, which this test rewrites under -Deksflow.update")
                .hasContent(page);
    }
}
