package io.eksflow.sandbox.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides which calls go wrong: by script, by seeded chance, or both. */
public final class Faults {
    /** A call that is about to be made. */
    public record Attempt(Caller caller, String action, Object request, boolean write) {}

    /** A scripted fault. It strikes once, at the first matching attempt, unless told otherwise. */
    public static final class Rule {
        private final Fault fault;
        private final Predicate<Attempt> matches;
        private int toSkip;
        private int limit = 1;
        private int struck;

        private Rule(Fault fault, Predicate<Attempt> matches) {
            this.fault = fault;
            this.matches = matches;
        }

        public Rule skipping(int attempts) {
            toSkip = attempts;
            return this;
        }

        /** The SDK makes three attempts, so it takes three faults in a row for the handler to see one. */
        public Rule times(int attempts) {
            limit = attempts;
            return this;
        }

        public Rule always() {
            return times(Integer.MAX_VALUE);
        }

        public int struck() {
            return struck;
        }

        private boolean strikes(Attempt attempt) {
            if (struck >= limit || !matches.test(attempt)) {
                return false;
            }
            if (toSkip > 0) {
                toSkip--;
                return false;
            }
            struck++;
            return true;
        }
    }

    private record Chance(Fault fault, double probability, Predicate<Attempt> matches) {}

    private final List<Rule> rules = new ArrayList<>();
    private final List<Chance> chances = new ArrayList<>();
    private final Random random;

    public Faults(Random random) {
        this.random = random;
    }

    public Rule inject(Fault fault, String action) {
        return inject(fault, attempt -> attempt.action().equals(action));
    }

    public Rule inject(Fault fault, Predicate<Attempt> matches) {
        var rule = new Rule(fault, matches);
        rules.add(rule);
        return rule;
    }

    public void atRandom(Fault fault, double probability, Predicate<Attempt> matches) {
        chances.add(new Chance(fault, probability, matches));
    }

    public void clear() {
        rules.clear();
        chances.clear();
    }

    public @Nullable Fault at(Attempt attempt) {
        for (Rule rule : rules) {
            if (rule.strikes(attempt)) {
                return rule.fault;
            }
        }
        for (Chance chance : chances) {
            if (chance.matches().test(attempt) && random.nextDouble() < chance.probability()) {
                return chance.fault();
            }
        }
        return null;
    }
}
