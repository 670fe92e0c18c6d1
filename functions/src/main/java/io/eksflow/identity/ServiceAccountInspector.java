package io.eksflow.identity;

import io.eksflow.config.Scope;
import io.eksflow.config.ServiceAccount;
import io.eksflow.plan.Findings;
import io.eksflow.plan.Inspector;
import io.eksflow.plan.Lane;
import io.eksflow.runtime.Platform;
import io.eksflow.survey.Survey;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Plans {@code iam.serviceAccounts}: for each, the role and then the Kubernetes object. */
public final class ServiceAccountInspector implements Inspector {
    private static final String UNLISTED = "unlisted";

    private final Survey survey;
    private final List<ServiceAccount> listed;
    private final Map<String, Integer> indexByName = new LinkedHashMap<>();
    private final Set<RoleKey> wantedRoles = new HashSet<>();
    private final RoleStacks roles;
    private final AccountObjects objects;

    public ServiceAccountInspector(Platform platform, Survey survey) {
        this.survey = survey;
        listed = survey.deleting() ? List.of() : survey.config().iam().serviceAccounts();
        for (ServiceAccount account : listed) {
            indexByName.put(account.qualifiedName(), indexByName.size());
            if (account.attachRoleARN() == null) {
                wantedRoles.add(PodRole.of(account).key());
            }
        }
        roles = new RoleStacks(platform, survey, wantedRoles);
        objects = new AccountObjects(platform, survey);
    }

    @Override
    public List<String> items() {
        return survey.covers(Scope.IDENTITY)
                ? Stream.concat(
                                indexByName.keySet().stream().sorted(Networking.CNI_ACCOUNT_FIRST),
                                survey.removing() ? Stream.of(UNLISTED) : Stream.empty())
                        .toList()
                : List.of();
    }

    @Override
    public void inspect(String item, Findings findings) {
        Integer index = indexByName.get(item);
        if (index == null) {
            inspectUnlisted(findings);
        } else {
            inspectListed(listed.get(index), "iam.serviceAccounts[" + index + "]", findings);
        }
    }

    private void inspectListed(ServiceAccount account, String path, Findings findings) {
        account.metadata().annotations().keySet().stream()
                .filter(AccountObject::isReserved)
                .forEach(key -> findings.refuse(
                        path + ".metadata.annotations." + key,
                        "is set by eksflow; to use a role of your own, give attachRoleARN"));
        RoleStacks.Batch batch = roles.batch();
        String attached = account.attachRoleARN();
        RoleSource role = attached != null
                ? RoleSource.known(attached)
                : batch.add(PodRole.of(account), RoleStacks.Paths.ofIrsa(path), findings);
        batch.plan(Lane.SERVICE_ACCOUNTS, account.qualifiedName(), findings);
        if (account.roleOnly()) {
            if (!account.metadata().labels().isEmpty()
                    || !account.metadata().annotations().isEmpty()) {
                findings.warn(
                        "service account %s is roleOnly, so there is no object to carry its labels and annotations"
                                .formatted(account.qualifiedName()));
            }
        } else if (survey.kubernetesReachable()) {
            objects.plan(Lane.SERVICE_ACCOUNTS, AccountObject.of(account, role), findings);
        } else {
            findings.refuse(
                    path,
                    Reach.whyUnreachable(survey)
                            + "; set roleOnly: true and create the ServiceAccount yourself, or use iam.podIdentityAssociations");
        }
    }

    private void inspectUnlisted(Findings findings) {
        List<RoleKey> unwanted =
                roles.ours(key -> key.kind() == RoleKey.Kind.SERVICE_ACCOUNT && !wantedRoles.contains(key));
        unwanted.forEach(key -> roles.planDeletion(Lane.SERVICE_ACCOUNT_REMOVALS, key.name(), List.of(key), findings));
        if (Reach.clusterIsGoing(survey)) {
            return;
        }
        if (survey.kubernetesReachable() && objects.areReadable()) {
            objects.planRemovals(survey.deleting() ? Set.of() : AccountObject.namesIn(survey.config()), findings);
        } else if (!unwanted.isEmpty()) {
            findings.warn("roles of service accounts are deleted, but any objects of theirs stay: "
                    + (survey.kubernetesReachable()
                            ? "eksflow cannot list them before it has been let into Kubernetes"
                            : Reach.whyUnreachable(survey)));
        }
    }
}
