package io.eksflow.sandbox.kernel;

import java.time.Duration;
import java.time.Instant;

/** A rate limit that allows bursts. */
final class TokenBucket {
    private final double perSecond;
    private final double burst;
    private double tokens;
    private Instant filledAt = Instant.EPOCH;

    TokenBucket(double perSecond, double burst) {
        this.perSecond = perSecond;
        this.burst = burst;
    }

    boolean take(Instant now) {
        tokens = Math.min(burst, tokens + Duration.between(filledAt, now).toMillis() * perSecond / 1000);
        filledAt = now;
        if (tokens < 1) {
            return false;
        }
        tokens--;
        return true;
    }
}
