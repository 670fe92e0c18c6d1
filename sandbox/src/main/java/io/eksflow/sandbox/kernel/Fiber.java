package io.eksflow.sandbox.kernel;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Blocking code on a pooled thread that runs only while the timeline's own thread waits for it. */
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
    private final Semaphore yielded = new Semaphore(0);
    private Timeline.@Nullable Timer wakeUp;
    private @Nullable Throwable failure;
    private boolean started;
    private boolean finished;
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
        wakeUp = timeline.after(delay, this::resume);
    }

    void suspendFor(Duration length) {
        wakeAfter(length);
        yielded.release();
        resumed.acquireUninterruptibly();
        checkAlive();
    }

    private void resume() {
        wakeUp = null;
        timeline.setRunning(this);
        if (started) {
            resumed.release();
        } else {
            started = true;
            THREADS.execute(this::run);
        }
        yielded.acquireUninterruptibly();
        timeline.setRunning(null);
        if (finished && failure instanceof Error error) {
            throw error;
        }
        if (finished && failure instanceof RuntimeException exception) {
            throw exception;
        }
    }

    private void run() {
        try {
            body.run();
        } catch (RuntimeException | Error e) {
            failure = e instanceof Killed ? null : e;
        } finally {
            finished = true;
            yielded.release();
        }
    }
}
