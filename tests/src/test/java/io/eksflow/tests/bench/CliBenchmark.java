package io.eksflow.tests.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Real time and memory of the built CLI. It reads peak memory from /proc, so it needs Linux. */
final class CliBenchmark {
    private static final int RUNS = 5;
    private static final String HEAD =
            "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nmetadata: {name: demo, region: us-west-2}\n";
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s+(\\d+) kB");

    private record Usage(double seconds, double megabytes) {}

    private CliBenchmark() {}

    static void run(Table table, Path scratch) throws IOException, InterruptedException {
        // The launcher builds the jar if it must, which is not what is measured.
        measure(0, "", "validate", "examples/cluster.yaml");
        table.start("Command, slowest of " + RUNS + " runs", "Seconds", "Peak MB");
        List<Usage> applies = new ArrayList<>();
        for (int run = 0; run < RUNS; run++) {
            applies.add(measure(
                    0,
                    "",
                    "apply",
                    "examples/cluster.yaml",
                    "--sandbox",
                    scratch.resolve("sandbox-" + run).toString()));
        }
        row(table, "`apply examples/cluster.yaml --sandbox`", applies, 5);

        for (Map.Entry<String, String> excess : excesses().entrySet()) {
            Path file = Files.writeString(scratch.resolve("excess.yaml"), HEAD + excess.getValue());
            List<Usage> refusals = new ArrayList<>();
            for (int run = 0; run < RUNS; run++) {
                refusals.add(measure(2, "-Xmx256m", "validate", file.toString()));
            }
            row(table, "`validate` refusing " + excess.getKey(), refusals, 2);
        }
    }

    private static Map<String, String> excesses() {
        Map<String, String> files = new LinkedHashMap<>();
        files.put("more than 1 MiB", "# padding\n".repeat(120_000));
        files.put("depth 10,000", "addons: " + "[".repeat(10_000) + "]".repeat(10_000));
        files.put("100,001 nodes", "availabilityZones: [" + "a,".repeat(100_001) + "]");
        files.put(
                "an alias bomb",
                "a0: &a0 [x]\n"
                        + IntStream.range(1, 12)
                                .mapToObj(i -> "a%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ",").repeat(9)))
                                .collect(Collectors.joining()));
        files.put("201 nodegroups", "nodeGroups:\n" + repeated(201, "  - {name: n%d}"));
        files.put(
                "1,001 service accounts",
                "iam:\n  withOIDC: true\n  serviceAccounts:\n"
                        + repeated(1001, "    - {metadata: {name: s%d}, wellKnownPolicies: {autoScaler: true}}"));
        files.put(
                "1,001 access entries",
                "accessConfig:\n  accessEntries:\n"
                        + repeated(1001, "    - {principalARN: 'arn:aws:iam::111122223333:role/r%d'}"));
        return files;
    }

    private static String repeated(int count, String line) {
        return IntStream.range(0, count).mapToObj(i -> line.formatted(i) + "\n").collect(Collectors.joining());
    }

    private static void row(Table table, String name, List<Usage> runs, double seconds) {
        table.row(
                name,
                table.atMost(runs.stream().mapToDouble(Usage::seconds).max().orElseThrow(), seconds),
                table.atMost(runs.stream().mapToDouble(Usage::megabytes).max().orElseThrow(), 512));
    }

    private static Usage measure(int expectedExit, String javaOptions, String... arguments)
            throws IOException, InterruptedException {
        var builder = new ProcessBuilder(Stream.concat(Stream.of("bin/eksflow"), Stream.of(arguments))
                        .toList())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("JAVA_TOOL_OPTIONS", javaOptions);
        long start = System.nanoTime();
        Process process = builder.start();
        long peakKilobytes = 0;
        while (!process.waitFor(20, TimeUnit.MILLISECONDS)) {
            peakKilobytes = Math.max(peakKilobytes, peakOf(process));
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        if (process.exitValue() != expectedExit) {
            throw new IllegalStateException(
                    "eksflow %s exited with %d".formatted(String.join(" ", arguments), process.exitValue()));
        }
        return new Usage(seconds, peakKilobytes / 1024.0);
    }

    /** Zero once the process has ended. */
    private static long peakOf(Process process) {
        try {
            Matcher peak = PEAK.matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
            return peak.find() ? Long.parseLong(peak.group(1)) : 0;
        } catch (IOException ended) {
            return 0;
        }
    }
}
