package io.eksflow.cli.runs;

import io.eksflow.config.Problem;
import io.eksflow.report.Outputs;
import io.eksflow.report.Result;
import io.eksflow.request.Action;
import io.eksflow.run.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Results of requests that were never sent. */
public final class LocalResults {
    private LocalResults() {}

    public static Result of(
            Status status, Action action, @Nullable String cluster, List<Problem> problems, List<String> warnings) {
        return new Result(
                status, action, cluster, 0, List.of(), problems, List.of(), warnings, null, Outputs.NONE, null, null);
    }
}
