package io.eksflow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
    private static final String BAD_CONFIG = Shell.CONFIG + "    maxSise: 3\n    minSize: many\n";

    private Shell shell;

    @BeforeEach
    void createShell(@TempDir Path directory) {
        shell = new Shell(directory);
    }

    @Test
    void validatesOffline() {
        Shell.Reply reply = shell.run("validate", shell.file("ok.yaml", Shell.CONFIG), "--output", "json");
        assertThat(reply.exit()).isZero();
        assertThat(List.of("status", "action", "cluster"))
                .map(field -> reply.json().path(field).asText())
                .containsExactly("SUCCEEDED", "validate", "demo");
    }

    @ParameterizedTest
    @ValueSource(strings = {"validate", "plan", "apply"})
    void aBadFileGetsEveryProblemWithItsLineAndCreatesNothing(String command) {
        Shell.Reply reply = shell.inSandbox(command, shell.file("bad.yaml", BAD_CONFIG));
        assertThat(reply.exit()).isEqualTo(2);
        assertThat(reply.out())
                .contains(
                        "bad.yaml:6: error: managedNodeGroups[0].maxSise",
                        "bad.yaml:7: error: managedNodeGroups[0].minSize",
                        "2 problems");
        assertThat(reply.err()).isEmpty();
        assertThat(Path.of(shell.sandbox())).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            aply FILE | Did you mean: eksflow apply
            apply | Missing required parameter: 'FILE'
            sandbox | Missing required subcommand
            apply FILE --only nodes | 'nodes' is not one of addresses,
            apply FILE --output yaml | --output
            apply missing.yaml | There is no file missing.yaml
            apply FILE --region eu-west-1 | says us-west-2
            apply FILE --timeline no/such/t.svg | Cannot write no/such/t.svg
            apply FILE --timeline t.svg --no-wait | needs the result
            apply FILE --sandbox FILE | not a directory
            status ../demo | not a cluster name
            status demo --run r | add --follow
            status demo --sandbox nowhere | There is no sandbox in nowhere
            sandbox dump nowhere | There is no sandbox in nowhere
            """)
    void badUsageExitsWithTwoAndSaysWhy(String line, String reason) {
        String file = shell.file("ok.yaml", Shell.CONFIG);
        Shell.Reply reply = shell.run(Stream.of(line.split(" ", -1))
                .map(word -> word.equals("FILE") ? file : word)
                .toArray(String[]::new));
        assertThat(reply.exit()).isEqualTo(2);
        assertThat(reply.err()).contains(reason).doesNotContain("Exception");
        assertThat(reply.out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"formatVersion\": 2}", "{\"formatVersion\": 1}", "{\"form", ""})
    void anUnreadableSandboxIsLeftAlone(String state) throws IOException {
        Files.createDirectory(Path.of(shell.sandbox()));
        String file = shell.file("account/sandbox.json", state);
        Shell.Reply reply = shell.inSandbox("apply", shell.file("ok.yaml", Shell.CONFIG));
        assertThat(reply.exit()).isEqualTo(2);
        assertThat(reply.err()).hasLineCount(1).contains("sandbox.json", "another directory");
        assertThat(Path.of(file)).hasContent(state);
    }

    @Test
    void theManualNamesEveryFlag() throws IOException {
        String manual = Files.readString(Path.of(System.getProperty("eksflow.root"), "docs/cli.md"));
        for (String command : List.of("validate", "plan", "apply", "delete", "status", "outputs", "kubeconfig")) {
            Shell.Reply help = shell.run(command, "--help");
            assertThat(help.exit()).isZero();
            assertThat(manual)
                    .contains(Pattern.compile("--[a-z-]+")
                            .matcher(help.out())
                            .results()
                            .map(flag -> flag.group())
                            .toList());
        }
    }
}
