package io.eksflow.sandbox.kernel;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Supplier;

/** A service's state as it was a moment ago, to the second, for reads that are eventually consistent. */
public final class Replica<T> {
    private record Copy<T>(Instant at, T state) {}

    private final Kernel kernel;
    private final Behaviour<Duration> lag;
    private final Deque<Copy<T>> newestFirst = new ArrayDeque<>();

    /** @param copier gives a copy that later changes leave alone */
    public Replica(Kernel kernel, Behaviour<Duration> lag, Supplier<T> copier) {
        this.kernel = kernel;
        this.lag = lag;
        kernel.timeline().beforeEachSecond(() -> {
            if (!kernel.behaviours().of(lag).isZero()) {
                newestFirst.addFirst(new Copy<>(kernel.now(), copier.get()));
                dropOutdated();
            }
        });
    }

    /** Empty while reads are up to date. */
    public Optional<T> view() {
        if (newestFirst.isEmpty() || kernel.behaviours().of(lag).isZero()) {
            return Optional.empty();
        }
        dropOutdated();
        return Optional.of(newestFirst.getLast().state());
    }

    private void dropOutdated() {
        Instant shown = kernel.now().minus(kernel.behaviours().of(lag));
        Copy<T> oldest = newestFirst.removeLast();
        while (!newestFirst.isEmpty() && !newestFirst.getLast().at().isAfter(shown)) {
            oldest = newestFirst.removeLast();
        }
        newestFirst.addLast(oldest);
    }
}
