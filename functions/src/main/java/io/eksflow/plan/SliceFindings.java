package io.eksflow.plan;

import io.eksflow.run.Run;
import io.eksflow.runtime.Keys;

/** What was found in a slice's first items. Each length has a key of its own, so a slower copy of an invocation undoes nothing. */
record SliceFindings(Findings findings) {
    static String keyOf(Run run, int slice, int inspected) {
        return Keys.run(run.name(), "findings/" + slice + "/" + inspected);
    }
}
