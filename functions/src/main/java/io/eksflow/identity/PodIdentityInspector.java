package io.eksflow.identity;

import io.eksflow.config.PodIdentityAssociation;
import io.eksflow.config.Scope;
import io.eksflow.kubernetes.Metadata;
import io.eksflow.plan.Change;
import io.eksflow.plan.Findings;
import io.eksflow.plan.Inspector;
import io.eksflow.plan.Lane;
import io.eksflow.runtime.Handlers;
import io.eksflow.runtime.Platform;
import io.eksflow.survey.Survey;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Plans {@code iam.podIdentityAssociations}: for each, the role, the object if asked for, and the association. */
public final class PodIdentityInspector implements Inspector {
    private static final String PATH = "iam.podIdentityAssociations";
    private static final String UNLISTED = "unlisted";

    private final Platform platform;
    private final Survey survey;
    private final List<PodIdentityAssociation> listed;
    private final Map<String, Integer> indexByName = new LinkedHashMap<>();
    private final Set<RoleKey> wantedRoles = new HashSet<>();
    private final RoleStacks roles;
    private final AccountObjects objects;
    private final Associations associations;

    public PodIdentityInspector(Platform platform, Survey survey) {
        this.platform = platform;
        this.survey = survey;
        listed = survey.deleting() ? List.of() : survey.config().iam().podIdentityAssociations();
        for (PodIdentityAssociation association : listed) {
            indexByName.put(association.qualifiedName(), indexByName.size());
            if (association.roleARN() == null) {
                wantedRoles.add(keyOf(association));
            }
        }
        roles = new RoleStacks(platform, survey, wantedRoles);
        objects = new AccountObjects(platform, survey);
        associations = new Associations(platform, survey.clusterName());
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
            return;
        }
        if (index == 0) {
            PodIdentityAgent.require(platform, survey, PATH, findings);
        }
        PodIdentityAssociation association = listed.get(index);
        String path = PATH + "[" + index + "]";
        RoleStacks.Batch batch = roles.batch();
        String given = association.roleARN();
        RoleSource role = given != null
                ? RoleSource.known(given)
                : batch.add(
                        PodRole.of(keyOf(association), association), RoleStacks.Paths.ofPodIdentity(path), findings);
        batch.plan(Lane.POD_IDENTITIES, item, findings);
        if (association.createServiceAccount()) {
            inspectObject(association, path, findings);
        }
        inspectAssociation(Association.listed(association, role), path, findings);
    }

    private void inspectObject(PodIdentityAssociation association, String path, Findings findings) {
        boolean madeElsewhere = survey.config().iam().serviceAccounts().stream()
                .anyMatch(account ->
                        !account.roleOnly() && account.qualifiedName().equals(association.qualifiedName()));
        if (!survey.kubernetesReachable()) {
            findings.refuse(
                    path + ".createServiceAccount",
                    Reach.whyUnreachable(survey) + "; leave this out and create the ServiceAccount yourself");
        } else if (!madeElsewhere) {
            objects.plan(
                    Lane.POD_IDENTITIES,
                    new AccountObject(association.namespace(), association.serviceAccountName(), Metadata.NONE, null),
                    findings);
        }
    }

    private void inspectAssociation(Association wanted, String path, Findings findings) {
        String name = wanted.qualifiedName();
        Associations.Live live = survey.cluster() == null
                ? null
                : associations.find(wanted.namespace(), wanted.account()).orElse(null);
        Change change = Change.create(Association.KIND, name);
        if (live != null) {
            if (live.ownerArn() != null) {
                findings.refuse(
                        path,
                        "%s has an association that belongs to addon %s; give its role under that addon's podIdentityAssociations"
                                .formatted(name, live.ownerArn()));
                return;
            }
            change = Change.update(Association.KIND, name, wanted.differencesFrom(live.settings()))
                    .with(EksTags.of(live.settings().tags(), wanted.tags(), survey.clusterName())
                            .fields());
            if (change.fields().isEmpty()) {
                return;
            }
        }
        findings.plan(
                Lane.POD_IDENTITIES, name, Handlers.PUT_POD_IDENTITY, Association.KIND + " " + name, wanted, change);
    }

    private void inspectUnlisted(Findings findings) {
        Set<String> rolesInUse = new HashSet<>();
        if (survey.cluster() != null && !Reach.clusterIsGoing(survey)) {
            for (Associations.Live live : associations.allBut(indexByName.keySet())) {
                String name = live.settings().qualifiedName();
                if (live.isOurs(survey.clusterName())) {
                    findings.plan(
                            Lane.POD_IDENTITY_REMOVALS,
                            name,
                            Handlers.REMOVE_POD_IDENTITY,
                            Association.KIND + " " + name,
                            new RemovePodIdentity.Removal(live.id()),
                            Change.delete(Association.KIND, name));
                } else {
                    rolesInUse.add(live.settings().role().shown());
                }
            }
        }
        for (RoleKey key : roles.ours(key -> key.kind() == RoleKey.Kind.POD_IDENTITY && !wantedRoles.contains(key))) {
            if (roles.arnOf(key).filter(rolesInUse::contains).isPresent()) {
                findings.warn("the %s is kept, because an association that eksflow did not make uses it"
                        .formatted(key.label()));
            } else {
                roles.planDeletion(Lane.POD_IDENTITY_REMOVALS, key.name(), List.of(key), findings);
            }
        }
    }

    private static RoleKey keyOf(PodIdentityAssociation association) {
        return new RoleKey(RoleKey.Kind.POD_IDENTITY, association.qualifiedName());
    }
}
