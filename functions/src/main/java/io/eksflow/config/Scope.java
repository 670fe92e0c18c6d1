package io.eksflow.config;

import java.util.Arrays;
import java.util.Optional;

/** A part of the work to which a request can be limited. */
public enum Scope {
    ADDRESSES("addresses"),
    OUTPOSTS("outposts"),
    UPDATE_CONFIG("updateConfig"),
    TARGET_GROUPS("targetGroups"),
    NODEGROUPS("nodegroups"),
    IDENTITY("identity"),
    ADDONS("addons");

    private final String spelling;

    Scope(String spelling) {
        this.spelling = spelling;
    }

    /** The name in {@code options.only} and after {@code --only}. */
    @Override
    public String toString() {
        return spelling;
    }

    public static Optional<Scope> spelled(String text) {
        return Arrays.stream(values())
                .filter(scope -> scope.spelling.equals(text))
                .findFirst();
    }
}
