package io.eksflow.tests.bench;

import io.eksflow.runtime.Deployment;
import io.eksflow.runtime.Json;
import io.eksflow.runtime.LambdaEntry;
import io.eksflow.runtime.StepFailed;
import io.eksflow.runtime.TryAgain;
import io.eksflow.tests.World;
import io.eksflow.tests.independent.PackagedFunction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/**
 * From the start of the JVM to the first answer, for each handler in the packaged artifact under Lambda's runtime
 * client. A loopback server gives it the bucket as it was in the sandbox, and denies its calls to other services.
 */
final class ColdStartBenchmark {
    private static final int RUNS = 2;

    private ColdStartBenchmark() {}

    static void run(Table table, Path scratch) throws IOException {
        var function = new PackagedFunction(scratch);
        function.add(BareHandler.class);
        World world = World.create();
        table.start("Handler, fastest of " + RUNS + " starts", "Clients", "Seconds", "Bare handler", "Ratio");
        new FirstInvocations(world).record().forEach((handler, first) -> {
            double seconds = Double.MAX_VALUE;
            double bareSeconds = Double.MAX_VALUE;
            String services = "";
            for (int run = 0; run < RUNS; run++) {
                var ours = function.start(
                        LambdaEntry.class.getName(),
                        Map.of(
                                LambdaEntry.VARIABLE,
                                handler.simpleName(),
                                Deployment.VARIABLE,
                                Json.text(world.deployment())),
                        first.input(),
                        first.bucket());
                boolean expected = ours.kind().equals("response")
                        || Stream.of(StepFailed.class, TryAgain.class)
                                .anyMatch(known -> ours.body().contains(known.getName()));
                if (!expected) {
                    throw new IllegalStateException(handler + " answered " + ours.body());
                }
                services = String.join(",", ours.services());
                var bare = function.start(
                        BareHandler.class.getName(),
                        Map.of(BareHandler.SERVICES, services, BareHandler.FIRST_METHOD, ours.firstMethod()),
                        "{}",
                        Map.of("bare", "{}"));
                if (!bare.kind().equals("response")) {
                    throw new IllegalStateException("the bare handler answered " + bare.body());
                }
                seconds = Math.min(seconds, ours.seconds());
                bareSeconds = Math.min(bareSeconds, bare.seconds());
            }
            table.row(
                    handler.simpleName(),
                    services,
                    Table.show(seconds),
                    Table.show(bareSeconds),
                    table.atMost(seconds / bareSeconds, 1.5));
        });
    }
}
