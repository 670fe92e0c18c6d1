package io.eksflow.tests.independent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The tools of {@code .ci/npm}, and the way to run any outside program. */
final class NpmTools {
    static final Path ROOT = Path.of(System.getProperty("eksflow.root", ".."));
    static final Path PREFIX = Path.of(
            System.getenv().getOrDefault("EKSFLOW_TOOLS", ROOT.resolve(".tools").toString()));

    private static final Path MODULES = PREFIX.resolve("npm/node_modules");

    record Ran(int status, String output) {}

    private NpmTools() {}

    static Path file(String path) {
        assertThat(MODULES.resolve(path))
                .as("an npm tool; run .ci/install-tools")
                .exists();
        return MODULES.resolve(path);
    }

    static Ran run(Object... command) throws IOException, InterruptedException {
        var builder = new ProcessBuilder(Stream.of(command).map(String::valueOf).toList()).redirectErrorStream(true);
        builder.environment().put("NODE_PATH", MODULES.toString());
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Ran(process.waitFor(), output);
    }
}
