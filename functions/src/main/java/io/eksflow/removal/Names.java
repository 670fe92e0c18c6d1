package io.eksflow.removal;

import java.util.List;

/** Keeps a list of names short enough for a message. */
final class Names {
    private static final int MOST = 20;

    private Names() {}

    static String few(List<String> names) {
        return names.size() <= MOST
                ? String.join(", ", names)
                : String.join(", ", names.subList(0, MOST)) + " and " + (names.size() - MOST) + " more";
    }
}
