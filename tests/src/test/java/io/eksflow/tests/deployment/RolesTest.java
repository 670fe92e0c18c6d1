package io.eksflow.tests.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.cdk.Tables;
import io.eksflow.runtime.Handlers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RolesTest {
    private static final Path SOURCE =
            Path.of(System.getProperty("eksflow.root", "..")).resolve("functions/src/main/java/io/eksflow");

    /** Lambda makes these calls itself, as the function. */
    private static final List<String> LOGGING = List.of("logs:CreateLogStream", "logs:PutLogEvents");

    private static final List<String> TO_QUEUE =
            List.of("sqs:SendMessage", "sqs:GetQueueAttributes", "sqs:GetQueueUrl");

    private final Synthesized app = Synthesized.app();

    @Test
    void eachRoleHoldsWhatItsCodeCallsAndTheDependentActionsAndNothingElse() {
        Map<String, List<String>> dependents = Tables.dependentActions();
        for (Handlers handler : Handlers.values()) {
            Set<String> calls = CallGraph.actionsOf(handler);
            Set<String> expected = new TreeSet<>(calls);
            calls.forEach(action -> expected.addAll(dependents.getOrDefault(action, List.of())));
            expected.addAll(LOGGING);
            expected.addAll(failureDestinationActions(handler));

            assertThat(actionsOf(app.function(handler).get("Role").asText()))
                    .as("the role of %s, from handler-calls.yaml", handler.simpleName())
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    @Test
    void theTablesHaveNoEntryThatNothingUses() {
        assertThat(Stream.of(Handlers.values()).map(Handlers::simpleName))
                .containsAll(Tables.handlerCalls().keySet());
        assertThat(Tables.handlerCalls().values().stream().flatMap(calls -> calls.keySet().stream()))
                .containsAll(Tables.dependentActions().keySet());
    }

    @Test
    void theServiceRoleCoversJustTheResourceTypesThatTemplatesUse() throws IOException {
        Set<String> types = new TreeSet<>();
        for (String folder : List.of("template", "outpost")) {
            try (Stream<Path> files = Files.list(SOURCE.resolve(folder))) {
                for (Path file : files.toList()) {
                    Pattern.compile("\"(AWS::\\w+::\\w+)\"")
                            .matcher(Files.readString(file))
                            .results()
                            .forEach(match -> types.add(match.group(1)));
                }
            }
        }
        assertThat(Tables.resourceActions()).containsOnlyKeys(types);
        assertThat(actionsOf(app.deployment().serviceRoleArn()))
                .containsExactlyInAnyOrderElementsOf(Tables.resourceActions().values().stream()
                        .flatMap(List::stream)
                        .collect(Collectors.toSet()));
    }

    private List<String> failureDestinationActions(Handlers handler) {
        return app.properties("AWS::Lambda::EventInvokeConfig").stream()
                .filter(config ->
                        config.get("FunctionName").equals(app.function(handler).get("FunctionName")))
                .map(config -> config.at("/DestinationConfig/OnFailure/Destination")
                                .asText()
                                .contains(":sqs:")
                        ? TO_QUEUE
                        : List.of("lambda:InvokeFunction"))
                .findFirst()
                .orElse(List.of());
    }

    private Set<String> actionsOf(String role) {
        return app.policiesOf(role).stream()
                .flatMap(policy -> policy.get("Statement").valueStream())
                .filter(statement -> statement.get("Effect").asText().equals("Allow"))
                .map(statement -> statement.get("Action"))
                .flatMap(actions -> actions.isArray() ? actions.valueStream() : Stream.of(actions))
                .map(JsonNode::asText)
                .collect(Collectors.toSet());
    }
}
