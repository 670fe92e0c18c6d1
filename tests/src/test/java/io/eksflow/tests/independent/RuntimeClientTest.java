package io.eksflow.tests.independent;

import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.api.client.AWSLambda;
import com.amazonaws.services.lambda.runtime.serialization.PojoSerializer;
import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.request.Action;
import io.eksflow.request.LoadRequest;
import io.eksflow.run.Execution;
import io.eksflow.run.Poll;
import io.eksflow.run.Run;
import io.eksflow.run.RunCall;
import io.eksflow.runtime.Handlers;
import io.eksflow.runtime.Json;
import io.eksflow.runtime.StepFailed;
import io.eksflow.tests.World;
import io.eksflow.tests.deployment.Synthesized;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged artifact under Lambda's own runtime client, with the handler and environment of the synthesized functions. */
@Tag("independent")
class RuntimeClientTest {
    private static final Execution EXECUTION = new Execution("run", "arn:run", Instant.EPOCH);

    @TempDir
    static Path task;

    @BeforeAll
    static void unpack() throws IOException {
        Path artifact = NpmTools.ROOT.resolve("lambda-artifact/target/eksflow-lambda.zip");
        assertThat(artifact).as("the artifact, which `./mvnw verify` makes").exists();
        Path lib = Files.createDirectory(task.resolve("lib"));
        try (FileSystem zip = FileSystems.newFileSystem(artifact);
                Stream<Path> jars = Files.list(zip.getPath("lib"))) {
            for (Path jar : jars.toList()) {
                assertThat(jar.toString()).endsWith(".jar").doesNotContain("sandbox", "cdk", "netty", "apache");
                Files.copy(jar, lib.resolve(jar.getFileName().toString()));
            }
        }
    }

    @Test
    void everyHandlerLoads() {
        assertThat(Stream.of(Handlers.values())
                        .parallel()
                        .collect(Collectors.toMap(handler -> handler, handler -> run(handler, null))))
                .allSatisfy((handler, outcome) -> assertThat(outcome.kind())
                        .as("%s: %s", handler, outcome.body())
                        .isEqualTo("ready"));
    }

    @Test
    void aRequestIsReadAndStored() {
        var input = new LoadRequest.Input(Json.object().put("config", World.file("examples/cluster.yaml")), EXECUTION);

        RuntimeApi.Outcome outcome = run(Handlers.LOAD_REQUEST, Json.text(input));

        assertThat(outcome.kind()).as(outcome.body()).isEqualTo("response");
        assertThat(Json.read(outcome.body(), LoadRequest.Output.class).run())
                .isEqualTo(Run.of(EXECUTION, "demo", Action.APPLY));
    }

    @Test
    void anErrorHasTheNameThatTheWorkflowsKnow() {
        RuntimeApi.Outcome outcome =
                run(Handlers.RELEASE_LOCK, Json.text(new RunCall(Run.of(EXECUTION, "demo", Action.APPLY), Poll.DONE)));

        assertThat(outcome.kind()).isEqualTo("error");
        assertThat(Json.read(outcome.body(), JsonNode.class).get("errorType").asText())
                .isEqualTo(StepFailed.class.getName());
    }

    private static RuntimeApi.Outcome run(Handlers handler, @Nullable String event) {
        JsonNode function = Synthesized.app().function(handler);
        try (var api = new RuntimeApi(event)) {
            Path log = task.resolve(handler + ".log");
            var builder = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:+UseSerialGC",
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            runtimeClassPath(),
                            AWSLambda.class.getName(),
                            function.get("Handler").asText())
                    .directory(task.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            Map<String, String> environment = builder.environment();
            environment.clear();
            environment.putAll(Map.of(
                    "AWS_LAMBDA_RUNTIME_API",
                    api.address(),
                    "AWS_ENDPOINT_URL",
                    "http://" + api.address(),
                    "AWS_ACCESS_KEY_ID",
                    "testing",
                    "AWS_SECRET_ACCESS_KEY",
                    "testing",
                    "AWS_EC2_METADATA_DISABLED",
                    "true"));
            function.at("/Environment/Variables")
                    .properties()
                    .forEach(variable -> environment.put(
                            variable.getKey(), variable.getValue().asText()));
            Process process = builder.start();
            try {
                process.onExit().thenRun(() -> api.outcome.complete(new RuntimeApi.Outcome("exit", "see " + log)));
                return api.outcome.orTimeout(5, TimeUnit.MINUTES).join();
            } finally {
                process.destroyForcibly().onExit().join();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The runtime's own jars and nothing else, so that the handler finds only what the artifact holds. */
    private static String runtimeClassPath() {
        return Stream.of(AWSLambda.class, Context.class, PojoSerializer.class)
                .map(type -> Path.of(java.net.URI.create(type.getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                                .toString()))
                        .toString())
                .collect(Collectors.joining(File.pathSeparator));
    }
}
