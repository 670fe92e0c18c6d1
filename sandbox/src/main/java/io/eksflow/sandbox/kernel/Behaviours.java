package io.eksflow.sandbox.kernel;

import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Which way each {@link Behaviour} goes in this sandbox. */
public final class Behaviours {
    /** Lists return short pages even when the request asks for long ones, as AWS may. */
    public static final Behaviour<Boolean> SHORT_PAGES = Behaviour.flag("shortPages", false);

    private final Map<Behaviour<?>, Object> chosen = new HashMap<>();
    private @Nullable Long seed;

    @SuppressWarnings("unchecked") // Only set() and pick() fill the map, each with the key's own type.
    public <T> T of(Behaviour<T> behaviour) {
        Object value = chosen.get(behaviour);
        return value != null ? (T) value : pick(behaviour);
    }

    public boolean isOn(Behaviour<Boolean> flag) {
        return of(flag);
    }

    public <T> void set(Behaviour<T> behaviour, T value) {
        chosen.put(behaviour, value);
    }

    /** Lets the seed decide every behaviour that was not set. */
    public void vary(long seed) {
        this.seed = seed;
    }

    private <T> T pick(Behaviour<T> behaviour) {
        if (seed == null) {
            return behaviour.usual();
        }
        var random = new SplittableRandom(seed * 1_000_003 + behaviour.name().hashCode());
        return behaviour.choices().get(random.nextInt(behaviour.choices().size()));
    }
}
