package io.eksflow.addon;

import io.eksflow.identity.EksTags;
import io.eksflow.identity.Propagation;
import io.eksflow.identity.Settling;
import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import io.eksflow.runtime.StepFailed;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.eks.model.Update;

/** Creates an addon without waiting for it, or updates one and follows the update. */
public final class InstallAddon implements Step<InstallAddon.Installation> {
    record Installation(
            String name,
            Settings settings,
            @Nullable String namespace,
            @Nullable String resolveConflicts,
            Map<String, String> tags,
            Applied applied) {}

    record Updating(String updateId) {}

    private final Platform platform;

    public InstallAddon(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<Installation> workType() {
        return Installation.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(40);
    }

    @Override
    public Progress advance(Installation work, StepContext context) {
        var addons = new Addons(platform, context.cluster());
        Progress progress = context.memo(Updating.class)
                .map(updating -> follow(addons, work.name(), updating.updateId()))
                .orElseGet(() -> submit(addons, work, context));
        if (progress instanceof Progress.Done) {
            work.applied().write(platform, context.cluster(), work.name());
        }
        return progress;
    }

    private Progress submit(Addons addons, Installation work, StepContext context) {
        Settings planned = work.settings();
        var settings = new Settings(
                planned.version(), planned.configuration(), planned.iam().resolved(platform));
        String roles = String.join(" and ", settings.iam().shown());
        LiveAddon live = addons.find(work.name()).orElse(null);
        if (live == null) {
            return Propagation.patiently(roles, context, () -> {
                Settling.run(() -> addons.create(work, settings));
                return Progress.done();
            });
        }
        if (live.is(LiveAddon.CREATE_FAILED) && live.isOurs(context.cluster())) {
            addons.delete(live);
            return Progress.waiting("what an earlier attempt left of the addon is being deleted");
        }
        if (live.is(LiveAddon.DELETING)) {
            return Progress.waiting(live.describe());
        }
        EksTags.of(live.tags(), work.tags(), context.cluster())
                .apply(platform.aws().eks(), live.arn());
        if (settings.differencesFrom(live.settings()).isEmpty()
                && !live.is(LiveAddon.UPDATE_FAILED, LiveAddon.UPDATING)) {
            return Progress.done();
        }
        if (live.is(LiveAddon.CREATING, LiveAddon.UPDATING)) {
            return Progress.waiting(live.describe());
        }
        String id = Propagation.patiently(
                roles,
                context,
                () -> Settling.call(
                        () -> addons.update(live, settings, work.resolveConflicts(), context.token("update"))));
        return Progress.waiting("the addon is being updated", new Updating(id));
    }

    /** The addon's own status lags behind its update, and is healthy again after one that failed. */
    private static Progress follow(Addons addons, String name, String id) {
        Update update = addons.describeUpdate(name, id).orElse(null);
        return switch (update == null ? "InProgress" : update.statusAsString()) {
            case "Successful" -> Progress.done();
            case "InProgress" -> Progress.waiting("the addon is being updated");
            default -> {
                Map<String, String> errors = new TreeMap<>();
                Objects.requireNonNull(update)
                        .errors()
                        .forEach(error -> errors.put(error.errorCodeAsString(), error.errorMessage()));
                throw new StepFailed("the update ended as " + update.statusAsString() + LiveAddon.explain(errors));
            }
        };
    }
}
