package io.eksflow.run;

import io.eksflow.config.Problem;
import io.eksflow.request.Action;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a run ended before it changed anything. */
public record Verdict(
        Status status, Action action, @Nullable String cluster, List<Problem> problems, List<String> warnings) {}
