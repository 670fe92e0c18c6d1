package io.eksflow.identity;

import io.eksflow.kubernetes.Kubernetes;
import io.eksflow.runtime.Platform;
import io.eksflow.survey.LiveCluster;
import io.eksflow.survey.Survey;
import java.util.Optional;

/** What of a cluster an inspector can read now, and what a run will be able to write. */
public final class Reach {
    private Reach() {}

    /** Then all that lives inside it goes too, and only what is in IAM needs removing. */
    public static boolean clusterIsGoing(Survey survey) {
        return survey.deletingCluster() || (survey.deleting() && survey.cluster() == null);
    }

    static boolean hasEntriesNow(Survey survey) {
        LiveCluster cluster = survey.cluster();
        return cluster != null && cluster.hasAccessEntries();
    }

    static boolean willHaveEntries(Survey survey) {
        String mode = survey.config().accessConfig().authenticationMode();
        boolean switching =
                survey.isWhole() && !survey.deleting() && !survey.guest() && mode != null && !mode.equals("CONFIG_MAP");
        return survey.creatingCluster() || hasEntriesNow(survey) || switching;
    }

    /** Empty until the cluster has let eksflow in, and while its endpoint is closed to the functions. */
    static Optional<Kubernetes> kubernetesNow(Platform platform, Survey survey) {
        return Optional.ofNullable(survey.cluster())
                .filter(cluster ->
                        cluster.hasAccessEntries() && cluster.endpoints().openToFunctions())
                .filter(cluster -> new AccessEntries(platform, cluster.name())
                        .isAdministrator(platform.deployment().kubernetesRoleArn()))
                .map(cluster -> Kubernetes.connect(platform, cluster));
    }

    static String whyUnreachable(Survey survey) {
        return willHaveEntries(survey)
                ? "the cluster's endpoint is private or limited by CIDR, so eksflow's functions cannot reach the Kubernetes API"
                : "the cluster's authentication mode is CONFIG_MAP, so eksflow cannot be let into the Kubernetes API";
    }
}
