package io.eksflow.plan;

import io.eksflow.run.Run;
import io.eksflow.runtime.Keys;

/** @param inspected how many of the slice's items the findings cover */
record SliceFindings(int inspected, Findings findings) {
    static String keyOf(Run run, int slice) {
        return Keys.run(run.name(), "findings/" + slice);
    }
}
