package io.eksflow.identity;

import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import io.eksflow.stack.StackRemover;
import java.time.Duration;
import java.util.List;

/** Deletes the stacks of roles that nothing uses any more. */
public final class DeleteRoleStack implements Step<DeleteRoleStack.Doomed> {
    record Doomed(List<String> stackIds) {}

    private final Platform platform;

    public DeleteRoleStack(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<Doomed> workType() {
        return Doomed.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(20);
    }

    @Override
    public Progress advance(Doomed work, StepContext context) {
        return InTurn.advance(work.stackIds(), context, new StackRemover(platform)::remove);
    }
}
