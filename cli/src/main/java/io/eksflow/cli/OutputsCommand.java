package io.eksflow.cli;

import io.eksflow.cli.connect.Connection;
import io.eksflow.cli.view.ResultText;
import io.eksflow.report.LastRun;
import io.eksflow.report.Outputs;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "outputs", description = "Show a cluster's endpoint, VPC and addresses.")
final class OutputsCommand extends BaseCommand {
    @Mixin
    ClusterArgument cluster = new ClusterArgument();

    OutputsCommand(Host host) {
        super(host);
    }

    @Override
    int run() {
        String name = cluster.name();
        try (Connection connection = connect()) {
            Outputs outputs = cluster.find(connection)
                    .map(Outputs::of)
                    .orElse(Outputs.NONE)
                    .withAddresses(addresses(connection, name));
            if (outputs.equals(Outputs.NONE)) {
                throw cluster.notFound(connection);
            }
            print(outputs, () -> String.join(System.lineSeparator(), ResultText.outputLines(outputs)));
            return ExitCode.SUCCEEDED;
        }
    }

    /** From the last run, since an address that the user supplied carries no tag of ours. */
    private static Map<String, Outputs.Address> addresses(Connection connection, String name) {
        return connection
                .platform()
                .bucket()
                .get(LastRun.keyFor(name), LastRun.class)
                .map(last -> last.result().outputs().addresses())
                .orElse(Map.of());
    }
}
