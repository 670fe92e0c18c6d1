package io.eksflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each fixture is a sandbox as a release left it: bucket records, stacks and tags. None is ever made again. */
class ReleasedFormatsTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = "format-1")
    void whatAReleaseStoredOpensNeedsNoChangeAndCanBeDeleted(String release) throws IOException {
        var shell = new Shell(directory);
        String file;
        try (InputStream config = getClass().getResourceAsStream("/released/" + release + "/cluster.yaml");
                InputStream saved = new GZIPInputStream(
                        getClass().getResourceAsStream("/released/" + release + "/sandbox.json.gz"))) {
            file = shell.file("cluster.yaml", new String(config.readAllBytes(), StandardCharsets.UTF_8));
            Files.copy(saved, Files.createDirectories(Path.of(shell.sandbox())).resolve("sandbox.json"));
        }
        assertThat(shell.dumped("clusters", "name")).containsExactly("identity");
        assertThat(shell.inSandbox("status", "identity").out()).containsIgnoringCase("succeeded");

        Shell.Reply applied = shell.inSandbox("apply", file, "--output", "json");

        assertThat(applied.exit()).as(applied.err()).isZero();
        assertThat(applied.json().required("changes")).isEmpty();
        assertThat(shell.inSandbox("delete", file, "--yes").exit()).isZero();
        assertThat(shell.dumped("stacks", "StackName")).isEmpty();
        assertThat(shell.dumped("addresses", "AllocationId")).isEmpty();
    }
}
