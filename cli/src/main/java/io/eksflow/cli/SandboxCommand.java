package io.eksflow.cli;

import io.eksflow.cli.connect.SandboxConnection;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "sandbox", description = "Look into a simulated account.")
final class SandboxCommand {
    @Command(name = "dump", description = "Print the simulated account as JSON, under AWS's own field names.")
    static final class Dump extends BaseCommand {
        @Parameters(paramLabel = "DIR", description = "A directory that was given to --sandbox.")
        Path directory = Path.of("");

        Dump(Host host) {
            super(host);
        }

        @Override
        int run() {
            try (SandboxConnection connection = SandboxConnection.existing(directory, region)) {
                host.out().println(connection.dump().toPrettyString());
                return ExitCode.SUCCEEDED;
            }
        }
    }
}
