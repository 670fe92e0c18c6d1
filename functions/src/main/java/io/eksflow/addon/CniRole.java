package io.eksflow.addon;

import io.eksflow.config.ClusterConfig;
import io.eksflow.config.Scope;
import io.eksflow.identity.Associations;
import io.eksflow.identity.Networking;
import io.eksflow.runtime.Platform;
import io.eksflow.stack.Stack;
import io.eksflow.stack.Tags;
import io.eksflow.survey.Survey;

/** Node roles carry the CNI's policy unless its account, {@code aws-node}, has a role of its own. */
public final class CniRole {
    private CniRole() {}

    /** Whether it has one, or will have by this run. In doubt it has not, since nodes without the policy never join. */
    public static boolean isOwn(Platform platform, Survey survey) {
        ClusterConfig config = survey.config();
        Wanted wanted = Wanted.in(survey).get(Networking.CNI);
        if ((survey.covers(Scope.IDENTITY) && AddonRoles.hasRoleElsewhere(Networking.CNI_ACCOUNT, config))
                || (wanted != null && AddonRoles.areGiven(wanted, config))) {
            return true;
        }
        boolean implied = wanted != null && AddonRoles.areImplied(wanted, config);
        if (survey.cluster() == null) {
            return implied;
        }
        String cluster = survey.clusterName();
        LiveAddon live = new Addons(platform, cluster).find(Networking.CNI).orElse(null);
        return (live == null ? implied : !live.settings().iam().isEmpty() || (implied && live.isOurs(cluster)))
                || survey.stacksTagged(Tags.SERVICE_ACCOUNT_NAME, Networking.QUALIFIED_CNI_ACCOUNT).stream()
                        .anyMatch(stack -> stack.condition() == Stack.Condition.USABLE
                                && !(stack.isOurs(cluster) && survey.removing()))
                || new Associations(platform, cluster)
                        .keepsStandalone(
                                Networking.NAMESPACE,
                                Networking.CNI_ACCOUNT,
                                survey.removing() && survey.covers(Scope.IDENTITY));
    }
}
