package io.eksflow.sandbox.cloudformation;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Works through a dependency graph, each node as soon as those it waits for have succeeded. */
final class Walk<T> {
    /** Starts work on a node and later reports whether it succeeded. */
    interface Work<T> {
        void start(T node, Consumer<Boolean> done);
    }

    private final List<T> waiting;
    private final Function<T, Collection<T>> prerequisites;
    private final Work<T> work;
    private final Runnable finished;
    private final Set<T> succeeded = new HashSet<>();
    private int running;
    private boolean advancing;

    Walk(Collection<T> nodes, Function<T, Collection<T>> prerequisites, Work<T> work, Runnable finished) {
        this.waiting = new ArrayList<>(nodes);
        this.prerequisites = prerequisites;
        this.work = work;
        this.finished = finished;
    }

    /** Starts nothing more. The walk finishes when the work under way has. */
    void halt() {
        waiting.clear();
    }

    void advance() {
        // Work may report at once, which lands here again from inside the loop.
        if (advancing) {
            return;
        }
        advancing = true;
        for (var next = ready(); next.isPresent(); next = ready()) {
            var node = next.get();
            waiting.remove(node);
            running++;
            work.start(node, success -> {
                running--;
                if (success) {
                    succeeded.add(node);
                }
                advance();
            });
        }
        advancing = false;
        if (running == 0) {
            finished.run();
        }
    }

    private Optional<T> ready() {
        return waiting.stream()
                .filter(node -> succeeded.containsAll(prerequisites.apply(node)))
                .findFirst();
    }
}
