package io.eksflow.identity;

import io.eksflow.config.Scope;
import io.eksflow.plan.Findings;
import io.eksflow.runtime.AwsErrors;
import io.eksflow.runtime.Platform;
import io.eksflow.survey.LiveCluster;
import io.eksflow.survey.Survey;

/** Without this addon, or Auto Mode, an association gives pods no credentials. */
public final class PodIdentityAgent {
    public static final String ADDON = "eks-pod-identity-agent";

    private PodIdentityAgent() {}

    /** A whole file must list the agent, which the reader checks. A limited run may find it on the cluster. */
    public static void require(Platform platform, Survey survey, String path, Findings findings) {
        LiveCluster cluster = survey.cluster();
        boolean coming = survey.covers(Scope.ADDONS)
                && survey.config().addons().stream()
                        .anyMatch(addon -> addon.name().equals(ADDON));
        if (cluster != null
                && !survey.isWhole()
                && !coming
                && !cluster.autoMode()
                && AwsErrors.ifFound(() -> platform.aws()
                                .eks()
                                .describeAddon(
                                        r -> r.clusterName(cluster.name()).addonName(ADDON)))
                        .isEmpty()) {
            findings.refuse(
                    path,
                    "needs the addon " + ADDON
                            + ", which the cluster lacks; list it in addons, and let the run cover addons");
        }
    }
}
