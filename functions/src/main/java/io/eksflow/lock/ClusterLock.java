package io.eksflow.lock;

import io.eksflow.run.Run;
import io.eksflow.runtime.Bucket;
import io.eksflow.runtime.Keys;
import io.eksflow.runtime.Platform;
import io.eksflow.runtime.StepFailed;

/** An object in the bucket that names the one execution allowed to change a cluster. */
public final class ClusterLock {
    public record Holder(String execution) {}

    private final Bucket bucket;

    public ClusterLock(Platform platform) {
        bucket = platform.bucket();
    }

    public void requireHeld(Run run) {
        if (bucket.get(Keys.cluster(run.cluster(), "lock"), Holder.class)
                .filter(holder -> holder.execution().equals(run.execution().arn()))
                .isEmpty()) {
            throw new StepFailed("this run no longer holds the cluster's lock; submit the request again");
        }
    }
}
