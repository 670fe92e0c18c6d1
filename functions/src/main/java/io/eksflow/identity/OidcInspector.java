package io.eksflow.identity;

import io.eksflow.config.Scope;
import io.eksflow.plan.Change;
import io.eksflow.plan.Findings;
import io.eksflow.plan.Inspector;
import io.eksflow.plan.Lane;
import io.eksflow.runtime.AwsErrors;
import io.eksflow.runtime.Handlers;
import io.eksflow.runtime.Platform;
import io.eksflow.stack.Stack;
import io.eksflow.survey.LiveCluster;
import io.eksflow.survey.Survey;
import java.util.List;
import java.util.Optional;

/** Plans the cluster's OIDC provider. */
public final class OidcInspector implements Inspector {
    private static final String ITEM = "provider";

    private final Platform platform;
    private final Survey survey;
    private final OidcProviders providers;

    public OidcInspector(Platform platform, Survey survey) {
        this.platform = platform;
        this.survey = survey;
        providers = new OidcProviders(platform);
    }

    @Override
    public List<String> items() {
        return isWanted() || (survey.removing() && survey.covers(Scope.IDENTITY)) ? List.of(ITEM) : List.of();
    }

    @Override
    public void inspect(String item, Findings findings) {
        LiveCluster cluster = survey.cluster();
        if (!isWanted()) {
            inspectRemoval(findings);
        } else if (cluster != null && cluster.oidcIssuer() == null) {
            findings.refuse("iam.withOIDC", "this cluster has no OIDC issuer");
        } else if (cluster == null || !providers.existsFor(cluster)) {
            findings.plan(
                    Lane.CLUSTER,
                    ITEM,
                    Handlers.CREATE_OIDC_PROVIDER,
                    OidcProviders.KIND,
                    new CreateOidcProvider.Creation(),
                    Change.create(OidcProviders.KIND, survey.clusterName()));
        }
    }

    private boolean isWanted() {
        return survey.config().iam().withOIDC()
                && !survey.deleting()
                && (survey.covers(Scope.IDENTITY) || survey.covers(Scope.ADDONS));
    }

    private void inspectRemoval(Findings findings) {
        LiveCluster cluster = survey.cluster();
        List<String> candidates = cluster == null
                ? providers.arnsInRegion()
                : providers.arnFor(cluster).stream().toList();
        List<String> ours = candidates.stream()
                .filter(arn -> providers.isOurs(arn, survey.clusterName()))
                .toList();
        if (ours.isEmpty()) {
            if (cluster != null && Reach.clusterIsGoing(survey) && providers.existsFor(cluster)) {
                findings.warn("OIDC provider %s is kept, because eksflow did not make it".formatted(candidates.get(0)));
            }
            return;
        }
        Optional<Stack> user =
                survey.stacks().stream().filter(this::outlivesRun).findFirst();
        if (user.isPresent() && !Reach.clusterIsGoing(survey)) {
            findings.warn("the OIDC provider is kept, because the role in stack %s trusts it"
                    .formatted(user.get().name()));
            return;
        }
        if (cluster != null && outlivesRun(Networking.CNI) && cniHasRole()) {
            findings.warn("the OIDC provider is kept, because vpc-cni assumes its role through it");
            return;
        }
        findings.plan(
                Lane.CLUSTER,
                ITEM,
                Handlers.REMOVE_OIDC_PROVIDER,
                OidcProviders.KIND,
                new RemoveOidcProvider.Removal(ours),
                Change.delete(OidcProviders.KIND, survey.clusterName()));
    }

    /** Our service accounts' roles go in the same run. An addon's is sure to go only when addons are deleted. */
    private boolean outlivesRun(Stack stack) {
        return RoleKey.of(stack)
                .filter(key -> key.kind().usesOidc())
                .filter(key -> !stack.isOurs(survey.clusterName())
                        || key.addon().filter(this::outlivesRun).isPresent())
                .isPresent();
    }

    private boolean outlivesRun(String addon) {
        return !Reach.clusterIsGoing(survey)
                && (!survey.deleting()
                        || !survey.covers(Scope.ADDONS)
                        || (survey.guest() && Networking.ADDONS.contains(addon)));
    }

    /** The CNI keeps a role that the file no longer gives it, and that role need not be in a stack. */
    private boolean cniHasRole() {
        return AwsErrors.ifFound(() -> platform.aws()
                        .eks()
                        .describeAddon(r -> r.clusterName(survey.clusterName()).addonName(Networking.CNI)))
                .map(reply -> reply.addon().serviceAccountRoleArn())
                .filter(arn -> !arn.isEmpty())
                .isPresent();
    }
}
