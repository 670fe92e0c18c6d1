package io.eksflow.addon;

import io.eksflow.runtime.Platform;
import io.eksflow.survey.Survey;

public final class CniRole {
    private CniRole() {}

    public static boolean isOwn(Platform platform, Survey survey) {
        throw new UnsupportedOperationException();
    }
}
