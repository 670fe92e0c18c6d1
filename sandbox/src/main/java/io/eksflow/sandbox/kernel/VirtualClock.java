package io.eksflow.sandbox.kernel;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;

/** A timeline as production code sees it. */
final class VirtualClock extends Clock {
    private final Timeline timeline;
    private final ZoneId zone;

    VirtualClock(Timeline timeline, ZoneId zone) {
        this.timeline = timeline;
        this.zone = zone;
    }

    @Override
    public ZoneId getZone() {
        return zone;
    }

    @Override
    public Clock withZone(ZoneId other) {
        return new VirtualClock(timeline, other);
    }

    @Override
    public Instant instant() {
        return timeline.now();
    }
}
