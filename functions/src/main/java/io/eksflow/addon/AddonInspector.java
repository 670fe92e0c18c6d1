package io.eksflow.addon;

import io.eksflow.config.Scope;
import io.eksflow.identity.Networking;
import io.eksflow.identity.PodIdentityAgent;
import io.eksflow.identity.Reach;
import io.eksflow.identity.RoleKey;
import io.eksflow.identity.RoleStacks;
import io.eksflow.plan.Change;
import io.eksflow.plan.Findings;
import io.eksflow.plan.Inspector;
import io.eksflow.plan.Lane;
import io.eksflow.runtime.Handlers;
import io.eksflow.runtime.Platform;
import io.eksflow.survey.Survey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Plans addons: the file's, the default ones, and what becomes of the others that the cluster has. */
public final class AddonInspector implements Inspector {
    /** No addon's name has a space. */
    private static final String UNLISTED = "the rest";

    private final Platform platform;
    private final Survey survey;
    private final Map<String, Wanted> wanted;
    private final Addons addons;
    private final RoleStacks roles;

    public AddonInspector(Platform platform, Survey survey) {
        this.platform = platform;
        this.survey = survey;
        wanted = Wanted.in(survey);
        addons = new Addons(platform, survey.clusterName());
        roles = new RoleStacks(platform, survey, List.of());
    }

    @Override
    public List<String> items() {
        boolean mayHaveOthers = survey.covers(Scope.ADDONS) && (survey.cluster() != null || survey.removing());
        return Stream.concat(wanted.keySet().stream(), mayHaveOthers ? Stream.of(UNLISTED) : Stream.empty())
                .toList();
    }

    @Override
    public void inspect(String item, Findings findings) {
        Wanted addon = wanted.get(item);
        if (addon == null) {
            inspectUnlisted(findings);
        } else {
            LiveAddon live = survey.cluster() == null ? null : addons.find(item).orElse(null);
            new AddonPlanner(platform, survey, addon, live, findings).planAll(roles);
        }
    }

    private void inspectUnlisted(Findings findings) {
        Set<String> rolesInUse = new HashSet<>();
        if (survey.cluster() != null && !Reach.clusterIsGoing(survey)) {
            addons.names().stream()
                    .filter(name -> !wanted.containsKey(name))
                    .flatMap(name -> addons.find(name).stream())
                    .forEach(live -> {
                        if (!planRemoval(live, findings)) {
                            rolesInUse.addAll(live.settings().iam().shown());
                            keepUp(live, findings);
                        }
                    });
        }
        if (survey.removing()) {
            Map<String, List<RoleKey>> keysByAddon = new TreeMap<>();
            for (RoleKey key : roles.ours(key ->
                    key.addon().filter(addon -> !wanted.containsKey(addon)).isPresent())) {
                if (roles.arnOf(key).filter(rolesInUse::contains).isPresent()) {
                    findings.warn("the role of addon %s is kept, because the addon stays"
                            .formatted(key.addon().orElseThrow()));
                } else {
                    keysByAddon
                            .computeIfAbsent(key.addon().orElseThrow(), unused -> new ArrayList<>())
                            .add(key);
                }
            }
            keysByAddon.forEach((addon, keys) -> roles.planDeletion(Lane.ADDON_REMOVALS, addon, keys, findings));
        }
    }

    /** Returns whether the addon goes. */
    private boolean planRemoval(LiveAddon live, Findings findings) {
        if (!survey.removing() || !live.isOurs(survey.clusterName())) {
            return false;
        }
        if (survey.guest() && Networking.ADDONS.contains(live.name())) {
            findings.warn("addon %s is kept, because the cluster is not eksflow's and its pods need it"
                    .formatted(live.name()));
            return false;
        }
        if (live.name().equals(PodIdentityAgent.ADDON) && cniKeepsPodIdentity()) {
            findings.warn("addon %s is kept, because vpc-cni gets its credentials from it".formatted(live.name()));
            return false;
        }
        findings.plan(
                Lane.ADDON_REMOVALS,
                live.name(),
                Handlers.REMOVE_ADDON,
                AddonPlanner.KIND + " " + live.name(),
                new RemoveAddon.Removal(live.name()),
                Change.delete(AddonPlanner.KIND, live.name()));
        return true;
    }

    private boolean cniKeepsPodIdentity() {
        LiveAddon cni = addons.find(Networking.CNI).orElse(null);
        if (cni == null) {
            return false;
        }
        Wanted listed = wanted.get(Networking.CNI);
        if (listed == null) {
            return (survey.guest() || !cni.isOurs(survey.clusterName()))
                    && !cni.settings().iam().podRoles().isEmpty();
        }
        boolean fromFile = Applied.read(platform, survey.clusterName(), Networking.CNI)
                .filter(Applied::iam)
                .isPresent();
        return !new AddonRoles(platform, survey, listed, roles, new Findings())
                .choose(cni.settings().version(), cni, fromFile)
                .podRoles()
                .isEmpty();
    }

    private void keepUp(LiveAddon live, Findings findings) {
        if (live.isOurs(survey.clusterName()) && !survey.deleting()) {
            new AddonPlanner(platform, survey, Wanted.unlisted(live.name()), live, findings).planVersionOnly();
        } else if (survey.upgrading()
                && new Catalogue(platform)
                        .offerOf(live.name(), survey.version())
                        .filter(offer ->
                                offer.versions().contains(live.settings().version()))
                        .isEmpty()) {
            findings.warn(
                    "addon %s %s is not offered for Kubernetes %s, and eksflow did not install it; list it in addons to have it upgraded"
                            .formatted(live.name(), live.settings().version(), survey.version()));
        }
    }
}
