package io.eksflow.sandbox.kernel;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Virtual time. Timers and fibers run one at a time, ordered by due time and then by when they were
 * scheduled, so a seed always replays the same run.
 */
public final class Timeline {
    private final PriorityQueue<Timer> timers = new PriorityQueue<>(
            Comparator.<Timer, Instant>comparing(timer -> timer.due).thenComparingLong(timer -> timer.order));
    private final List<Runnable> secondObservers = new ArrayList<>();
    private Instant now;
    private long scheduled;
    private final Semaphore stopped = new Semaphore(0);
    private BooleanSupplier stop = () -> false;
    private @Nullable Throwable failure;
    private boolean driving;
    private Instant horizon = Instant.MAX;
    private @Nullable Fiber running;

    /** An action that has yet to run. */
    public static final class Timer {
        private final Instant due;
        private final long order;
        private @Nullable Runnable action;

        private Timer(Instant due, long order, Runnable action) {
            this.due = due;
            this.order = order;
            this.action = action;
        }

        public void cancel() {
            action = null;
        }
    }

    public Timeline(Instant start) {
        now = start;
    }

    public Instant now() {
        return now;
    }

    public Clock clock() {
        return new VirtualClock(this, ZoneOffset.UTC);
    }

    /** Timers must not reschedule themselves for ever: saving the sandbox waits until none is left. */
    public Timer after(Duration delay, Runnable action) {
        var timer = new Timer(delay.isNegative() ? now : now.plus(delay), scheduled++, action);
        timers.add(timer);
        return timer;
    }

    /** Starts blocking code, such as a handler, that gives way to everything else whenever it sleeps. */
    public Fiber spawn(Runnable body) {
        var fiber = new Fiber(this, body);
        fiber.wakeAfter(Duration.ZERO);
        return fiber;
    }

    public Optional<Fiber> runningFiber() {
        return Optional.ofNullable(running);
    }

    /** Lets time pass, from a fiber or from outside the simulation. Timers cannot sleep. */
    public void sleep(Duration length) {
        Instant until = now.plus(length);
        Fiber fiber = running;
        if (fiber == null) {
            drive(until, () -> false);
            advanceTo(until);
            return;
        }
        fiber.checkAlive();
        Timer next = next();
        if (!until.isAfter(horizon) && (next == null || next.due.isAfter(until))) {
            advanceTo(until); // Nothing else is due.
        } else {
            fiber.suspendFor(length);
        }
    }

    /** Runs until the condition holds or nothing is left to happen, and says whether it holds. */
    public boolean runUntil(BooleanSupplier condition) {
        drive(Instant.MAX, condition);
        return condition.getAsBoolean();
    }

    public void drain() {
        drive(Instant.MAX, () -> false);
    }

    private void drive(Instant until, BooleanSupplier stop) {
        if (driving) {
            throw new IllegalStateException("Time cannot be advanced from inside a timer");
        }
        driving = true;
        horizon = until;
        this.stop = stop;
        Fiber first = runTimers();
        if (first != null) {
            first.resume();
            stopped.acquireUninterruptibly();
        }
        driving = false;
        Throwable thrown = failure;
        failure = null;
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        }
    }

    /** Runs timers on this thread until one wakes a fiber, which is returned, or until it is time to stop. */
    @Nullable
    Fiber runTimers() {
        running = null;
        try {
            while (running == null && failure == null) {
                Timer timer = next();
                if (timer == null || timer.due.isAfter(horizon) || stop.getAsBoolean()) {
                    break;
                }
                timers.remove();
                advanceTo(timer.due);
                requireNonNull(timer.action).run();
            }
        } catch (RuntimeException | Error e) {
            fail(e);
        }
        return running;
    }

    /** Lets this fiber go on, or with none the thread that is advancing time. */
    void handOver(@Nullable Fiber next) {
        if (next == null) {
            stopped.release();
        } else {
            next.resume();
        }
    }

    /** Stops time, and has the thread that is advancing it throw. */
    void fail(Throwable thrown) {
        failure = thrown;
    }

    private void advanceTo(Instant time) {
        if (time.getEpochSecond() != now.getEpochSecond()) {
            secondObservers.forEach(Runnable::run);
        }
        now = time;
    }

    /** Runs the observer last thing in each second in which something happened. */
    void beforeEachSecond(Runnable observer) {
        secondObservers.add(observer);
    }

    private @Nullable Timer next() {
        while (!timers.isEmpty() && timers.element().action == null) {
            timers.remove();
        }
        return timers.peek();
    }

    void setRunning(@Nullable Fiber fiber) {
        running = fiber;
    }
}
