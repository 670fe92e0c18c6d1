package io.eksflow.sandbox.kernel;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Blocking code on a pooled thread. One thread of a timeline runs at a time: a fiber that sleeps or ends runs the timers
 * itself until another fiber is due, since a switch of threads costs more than most calls.
 */
public final class Fiber {
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(task -> {
        var thread = new Thread(task, "sandbox-fiber");
        thread.setDaemon(true);
        return thread;
    });

    /** Unwinds a killed fiber. Whatever it tries on the way out is refused, as a dead process does nothing. */
    public static final class Killed extends Error {
        private static final long serialVersionUID = 1;

        private Killed() {
            super("killed", null, false, false);
        }
    }

    private final Timeline timeline;
    private final Runnable body;
    private final Semaphore resumed = new Semaphore(0);

    private Timeline.@Nullable Timer wakeUp;

    private boolean started;

    private boolean killed;

    Fiber(Timeline timeline, Runnable body) {
        this.timeline = timeline;
        this.body = body;
    }

    /** Makes the fiber throw {@link Killed} from the sleep it is in, or from its next one. */
    public void kill() {
        killed = true;
        if (wakeUp != null) {
            wakeUp.cancel();
            wakeAfter(Duration.ZERO);
        }
    }

    public boolean wasKilled() {
        return killed;
    }

    void checkAlive() {
        if (killed) {
            throw new Killed();
        }
    }

    void wakeAfter(Duration delay) {
        wakeUp = timeline.after(delay, () -> {
            wakeUp = null;
            timeline.setRunning(this);
        });
    }

    void suspendFor(Duration length) {
        wakeAfter(length);
        Fiber next = timeline.runTimers();
        if (!equals(next)) {
            timeline.handOver(next);
            resumed.acquireUninterruptibly();
        }
        checkAlive();
    }

    void resume() {
        if (started) {
            resumed.release();
        } else {
            THREADS.execute(this::runWithSuccessors);
        }
    }

    /** A thread whose fiber has ended is free to start the next one. */
    private void runWithSuccessors() {
        Fiber next = this;
        while (next != null && !next.started) {
            next.run();
            next = timeline.runTimers();
        }
        timeline.handOver(next);
    }

    private void run() {
        started = true;
        try {
            body.run();
        } catch (RuntimeException | Error e) {
            if (!(e instanceof Killed)) {
                timeline.fail(e);
            }
        }
    }
}
