package io.eksflow.identity;

import io.eksflow.plan.Findings;
import io.eksflow.plan.Inspector;
import io.eksflow.runtime.Platform;
import io.eksflow.survey.Survey;
import java.util.List;

public final class PodIdentityInspector implements Inspector {
    public PodIdentityInspector(Platform platform, Survey survey) {}

    @Override
    public List<String> items() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void inspect(String item, Findings findings) {
        throw new UnsupportedOperationException();
    }
}
