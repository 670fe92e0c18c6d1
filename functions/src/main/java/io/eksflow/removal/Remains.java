package io.eksflow.removal;

import io.eksflow.runtime.Keys;
import org.jspecify.annotations.Nullable;

/**
 * Where a cluster that is being deleted has, or had, its things. It is stored before the stack goes, so that a rerun
 * can finish the sweep.
 *
 * @param vpcId null if the stack never got as far as a VPC
 */
record Remains(String stackName, @Nullable String vpcId) {
    static String keyOf(String cluster) {
        return Keys.cluster(cluster, "deletion");
    }
}
