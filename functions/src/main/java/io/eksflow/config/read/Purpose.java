package io.eksflow.config.read;

import io.eksflow.config.Scope;
import java.util.Set;

/** What a config is being read for, which decides how much of it must be right. */
public record Purpose(Action action, Set<Scope> only) {
    public enum Action {
        VALIDATE,
        APPLY,
        DELETE
    }

    public boolean whole() {
        return only.isEmpty();
    }

    public boolean covers(Scope scope) {
        return whole() || only.contains(scope);
    }
}
