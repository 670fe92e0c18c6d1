package io.eksflow.addon;

import io.eksflow.config.Addon;
import io.eksflow.identity.EksTags;
import io.eksflow.identity.Networking;
import io.eksflow.identity.RoleStacks;
import io.eksflow.plan.Change;
import io.eksflow.plan.Findings;
import io.eksflow.plan.Lane;
import io.eksflow.runtime.Handlers;
import io.eksflow.runtime.Platform;
import io.eksflow.survey.Survey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares one addon with the cluster, and plans its installation or update. */
final class AddonPlanner {
    static final String KIND = "addon";
    private static final int VERSIONS_SHOWN = 5;

    private final Platform platform;
    private final Survey survey;
    private final Wanted wanted;
    private final @Nullable LiveAddon live;
    private final Optional<Applied> applied;
    private final Findings findings;
    private @Nullable Offer offer;

    AddonPlanner(Platform platform, Survey survey, Wanted wanted, @Nullable LiveAddon live, Findings findings) {
        this.platform = platform;
        this.survey = survey;
        this.wanted = wanted;
        this.live = live;
        this.findings = findings;
        applied = live == null ? Optional.empty() : Applied.read(platform, survey.clusterName(), wanted.name());
    }

    /** For an addon that the file lists, or gets by default. */
    void planAll(RoleStacks stacks) {
        String version = chooseVersion().orElse(null);
        if (version == null || !isWorkable()) {
            return;
        }
        Addon listed = wanted.listed();
        var roles = new AddonRoles(platform, survey, wanted, stacks, findings);
        AddonIam iam = roles.choose(version, live, applied.filter(Applied::iam).isPresent());
        if (live == null
                && iam.isEmpty()
                && offer != null
                && offer.needingIam().contains(version)
                && !wanted.name().equals(Networking.CNI)) {
            findings.warn(
                    "addon %s needs IAM permissions and is given no role, so it has only those of its service account or its nodes"
                            .formatted(wanted.name()));
        }
        roles.plan(lane());
        plan(
                new Settings(version, configuration(), iam),
                listed == null ? Map.of() : listed.tags(),
                new Applied(
                        survey.version(),
                        listed != null && listed.configurationValues() != null,
                        !iam.isEmpty() && AddonRoles.areGiven(wanted, survey.config())));
        if (survey.removing()) {
            stacks.planDeletion(Lane.ADDON_REMOVALS, wanted.name(), roles.unused(iam), findings);
        }
    }

    /** For an addon of ours that the file no longer lists: it stays as it is, but must keep up with the cluster. */
    void planVersionOnly() {
        if (live != null && followsUpgrade() && !isRemade()) {
            Settings now = live.settings();
            chooseVersion()
                    .ifPresent(version -> plan(
                            new Settings(version, now.configuration(), now.iam()),
                            live.tags(),
                            new Applied(
                                    survey.version(),
                                    applied.filter(Applied::configuration).isPresent(),
                                    applied.filter(Applied::iam).isPresent())));
        }
    }

    private void plan(Settings settings, Map<String, String> tags, Applied record) {
        String name = wanted.name();
        String label = KIND + " " + name;
        Change[] changes = changeTo(settings, tags).stream().toArray(Change[]::new);
        if (changes.length > 0 || !applied.equals(Optional.of(record))) {
            Addon listed = wanted.listed();
            var work = new InstallAddon.Installation(
                    name,
                    settings,
                    listed == null ? null : listed.namespaceConfig().namespace(),
                    conflictPolicy(),
                    tags,
                    record);
            findings.plan(lane(), name, Handlers.INSTALL_ADDON, label, work, changes);
        }
        if (changes.length > 0 || live == null || !live.is(LiveAddon.ACTIVE)) {
            findings.plan(
                    lane() == Lane.EARLY_ADDONS ? Lane.LATE_ADDONS : lane(),
                    name,
                    Handlers.AWAIT_ADDON,
                    label + " health",
                    new AwaitAddon.Health(name, Room.of(survey, name)));
        }
    }

    private Optional<Change> changeTo(Settings settings, Map<String, String> tags) {
        if (live == null || isRemade()) {
            return Optional.of(Change.create(KIND, wanted.name())
                    .with(List.of(new Change.Field("version", null, settings.version()))));
        }
        List<Change.Field> fields = new ArrayList<>(settings.differencesFrom(live.settings()));
        fields.addAll(EksTags.of(live.tags(), tags, survey.clusterName()).fields());
        if (live.is(LiveAddon.UPDATE_FAILED)) {
            fields.add(new Change.Field("status", live.status(), LiveAddon.ACTIVE));
        }
        return fields.isEmpty() ? Optional.empty() : Optional.of(Change.update(KIND, wanted.name(), fields));
    }

    /** An installed version that still fits the file is kept, so a new release at AWS changes nothing unless asked for. */
    private Optional<String> chooseVersion() {
        Addon listed = wanted.listed();
        String asked = listed == null ? null : listed.version();
        String installed = live == null || isRemade() ? null : live.settings().version();
        boolean fits = installed != null && (asked == null || Offer.matches(asked, installed));
        if (fits && !followsUpgrade()) {
            return Optional.ofNullable(installed);
        }
        Offer found =
                new Catalogue(platform).offerOf(wanted.name(), survey.version()).orElse(null);
        if (found == null) {
            if (!wanted.isOptional()) {
                findings.refuse(
                        listed == null ? wanted.path() : wanted.path() + ".name",
                        "EKS offers no addon named %s for Kubernetes %s in this region; `aws eks describe-addon-versions` lists those it does"
                                .formatted(wanted.name(), survey.version()));
            }
            return Optional.empty();
        }
        offer = found;
        if (installed != null && asked == null) {
            return Optional.of(found.following(installed));
        }
        Optional<String> chosen = Optional.ofNullable(installed)
                .filter(version -> fits && found.versions().contains(version))
                .or(() -> found.choose(asked));
        if (chosen.isEmpty() && installed != null && survey.submission().rollback()) {
            findings.warn("addon %s does not go back to %s, which Kubernetes %s cannot run"
                    .formatted(wanted.name(), asked, survey.version()));
            return Optional.of(found.following(installed));
        }
        if (chosen.isEmpty()) {
            findings.refuse(
                    wanted.path() + ".version",
                    "%s has no version %s for Kubernetes %s; the newest are %s"
                            .formatted(
                                    wanted.name(),
                                    asked,
                                    survey.version(),
                                    found.versions().stream()
                                            .limit(VERSIONS_SHOWN)
                                            .collect(Collectors.joining(", "))));
        }
        return chosen;
    }

    private boolean isWorkable() {
        if (live != null
                && (live.is(LiveAddon.DELETE_FAILED)
                        || (live.is(LiveAddon.CREATE_FAILED) && !live.isOurs(survey.clusterName())))) {
            findings.refuse(
                    wanted.path(),
                    "%s: %s; delete it with `aws eks delete-addon --preserve`, then submit the request again"
                            .formatted(wanted.name(), live.describe()));
            return false;
        }
        Addon listed = wanted.listed();
        if (listed == null) {
            return true;
        }
        String asked = listed.namespaceConfig().namespace();
        String installed = live == null || isRemade() ? null : live.namespace();
        if (asked != null && installed != null && !asked.equals(installed)) {
            findings.refuse(
                    wanted.path() + ".namespaceConfig.namespace",
                    "the addon is in %s, and EKS cannot move it; prune it first, then list it again"
                            .formatted(installed));
        }
        Stream.of(asked, installed, offer == null ? null : offer.namespace())
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(namespace -> {
                    for (int i = 0; i < listed.podIdentityAssociations().size(); i++) {
                        if (!listed.podIdentityAssociations().get(i).namespace().equals(namespace)) {
                            findings.refuse(
                                    wanted.path() + ".podIdentityAssociations[" + i + "].namespace",
                                    "must be the addon's own namespace, " + namespace);
                        }
                    }
                });
        return true;
    }

    private @Nullable String configuration() {
        Addon listed = wanted.listed();
        String text = listed == null ? null : listed.configurationValues();
        if (text == null
                && live != null
                && applied.filter(Applied::configuration).isEmpty()) {
            text = live.settings().configuration();
        }
        boolean onlyFargate = Room.of(survey, wanted.name()) == Room.ON_FARGATE
                && survey.config().allNodeGroups().isEmpty()
                && !survey.guest();
        return onlyFargate ? FargateDns.allowedIn(text) : text;
    }

    /**
     * A new cluster is empty, and ours start without networking. So there is nobody's work to overwrite but the label
     * that we put on a ServiceAccount, which is enough to fail its addon.
     */
    private @Nullable String conflictPolicy() {
        Addon listed = wanted.listed();
        if (listed != null && listed.resolveConflicts() != null) {
            return listed.resolveConflicts();
        }
        boolean networking =
                (live == null || isRemade()) && !survey.guest() && Networking.ADDONS.contains(wanted.name());
        return networking || survey.creatingCluster() ? "OVERWRITE" : null;
    }

    private Lane lane() {
        if (live != null && !isRemade() && followsUpgrade()) {
            return Lane.ADDON_UPGRADES;
        }
        return wanted.goesBeforeNodes(survey.config()) ? Lane.EARLY_ADDONS : Lane.LATE_ADDONS;
    }

    private boolean followsUpgrade() {
        return survey.upgrading()
                || applied.filter(record -> !record.kubernetes().equals(survey.version()))
                        .isPresent();
    }

    private boolean isRemade() {
        return live != null && live.is(LiveAddon.CREATE_FAILED, LiveAddon.DELETING);
    }
}
