package io.eksflow.sandbox.ec2;

import io.eksflow.sandbox.kernel.Kernel;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What reads still show of addresses that changed a moment ago. */
final class StaleAddresses {
    /** A null {@code before} means that the address did not exist. */
    private record Change(
            Instant visibleAt, String id, @Nullable Address before) {}

    private final Kernel kernel;
    private final Deque<Change> unseen = new ArrayDeque<>();

    StaleAddresses(Kernel kernel) {
        this.kernel = kernel;
    }

    void changed(String id, @Nullable Address before) {
        unseen.push(new Change(kernel.now().plus(kernel.behaviours().of(Addresses.READ_LAG)), id, before));
    }

    Map<String, Address> view(Map<String, Address> current) {
        unseen.removeIf(change -> !change.visibleAt().isAfter(kernel.now()));
        var view = new TreeMap<>(current);
        unseen.forEach(change -> view.compute(change.id(), (id, now) -> change.before()));
        return view;
    }
}
