package io.eksflow.sandbox.asl;

import java.time.Duration;
import java.util.List;
import java.util.Random;

/** One entry of a Retry list. */
public record Retrier(
        List<String> errors,
        int intervalSeconds,
        int maxAttempts,
        double backoffRate,
        int maxDelaySeconds,
        boolean jitter) {
    public Duration delay(int retriesSoFar, Random random) {
        double seconds = Math.min(maxDelaySeconds, intervalSeconds * Math.pow(backoffRate, retriesSoFar));
        return Duration.ofMillis(Math.round(seconds * 1000 * (jitter ? random.nextDouble() : 1)));
    }
}
