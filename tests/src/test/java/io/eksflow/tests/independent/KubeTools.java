package io.eksflow.tests.independent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Runs etcd, kube-apiserver, kubectl and the AWS CLI, cut off from the developer's own settings and the network. */
record KubeTools(Path home) {
    static final String ACCESS_KEY = "ASIAEXAMPLEEXAMPLE00";
    static final String SECRET_KEY = "an/example+secret";
    static final String SESSION_TOKEN = "an/example+session==";

    private static final Path BIN = Path.of(
            System.getenv().getOrDefault("EKSFLOW_TOOLS", System.getProperty("eksflow.root", "..") + "/.tools"), "bin");

    Process start(String tool, String... arguments) throws IOException {
        return builder(tool, arguments)
                .redirectErrorStream(true)
                .redirectOutput(logOf(tool).toFile())
                .start();
    }

    /** The output of a command that must succeed. */
    String run(String input, String tool, String... arguments) throws IOException, InterruptedException {
        Process process =
                builder(tool, arguments).redirectError(logOf(tool).toFile()).start();
        try (OutputStream stdin = process.getOutputStream()) {
            stdin.write(input.getBytes(StandardCharsets.UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(Files.readString(logOf(tool))).isZero();
        return output;
    }

    Path logOf(String tool) {
        return home.resolve(tool + ".log");
    }

    private ProcessBuilder builder(String tool, String... arguments) {
        assertThat(BIN.resolve(tool)).as("%s; run .ci/install-tools", tool).isExecutable();
        var builder =
                new ProcessBuilder(Stream.concat(Stream.of(BIN.resolve(tool).toString()), Stream.of(arguments))
                        .toList());
        builder.environment().clear();
        // An endpoint override would change the URL that a token signs, so a dead proxy keeps the CLI on this machine.
        builder.environment()
                .putAll(Map.of(
                        "HOME",
                        home.toString(),
                        "PATH",
                        BIN.toString(),
                        "HTTPS_PROXY",
                        "http://127.0.0.1:9",
                        "HTTP_PROXY",
                        "http://127.0.0.1:9",
                        "AWS_EC2_METADATA_DISABLED",
                        "true",
                        "AWS_ACCESS_KEY_ID",
                        ACCESS_KEY,
                        "AWS_SECRET_ACCESS_KEY",
                        SECRET_KEY,
                        "AWS_SESSION_TOKEN",
                        SESSION_TOKEN));
        return builder;
    }
}
