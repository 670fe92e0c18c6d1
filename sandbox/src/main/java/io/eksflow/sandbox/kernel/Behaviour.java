package io.eksflow.sandbox.kernel;

import java.time.Duration;
import java.util.List;

/**
 * Something that AWS may do in more than one way, or whose documentation is silent. Each service declares its
 * own as constants.
 *
 * @param usual what a new sandbox does
 * @param choices everything that AWS might do, {@code usual} included
 */
public record Behaviour<T>(String name, T usual, List<T> choices) {
    public static Behaviour<Boolean> flag(String name, boolean usual) {
        return new Behaviour<>(name, usual, List.of(false, true));
    }

    /** A delay that is {@code usual} in a new sandbox and anything from none to {@code worst} in a varied one. */
    public static Behaviour<Duration> lag(String name, Duration usual, Duration worst) {
        return new Behaviour<>(name, usual, List.of(Duration.ZERO, usual, worst.dividedBy(2), worst));
    }
}
