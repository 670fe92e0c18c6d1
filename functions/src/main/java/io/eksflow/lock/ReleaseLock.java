package io.eksflow.lock;

import io.eksflow.run.Poll;
import io.eksflow.run.RunCall;
import io.eksflow.runtime.Handler;
import io.eksflow.runtime.Platform;

/** Frees the cluster for the next run. A takeover that did not finish its wait stays, so that the next run waits. */
public final class ReleaseLock implements Handler<RunCall, Poll> {
    private final ClusterLock lock;

    public ReleaseLock(Platform platform) {
        lock = new ClusterLock(platform);
    }

    @Override
    public Class<RunCall> inputType() {
        return RunCall.class;
    }

    @Override
    public Poll handle(RunCall call) {
        lock.free(call.run().cluster(), call.run().execution(), ClusterLock.State.HELD);
        return Poll.DONE;
    }
}
