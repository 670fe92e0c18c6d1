package io.eksflow.sandbox.cloudformation;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import software.amazon.awssdk.services.cloudformation.model.ResourceStatus;

/** Deletes resources, each after those that need it. */
final class Teardown {
    private Teardown() {}

    /** Tells {@code finished} the logical IDs that failed. What those need is left alone. */
    static void start(StackRun run, Collection<StackResource> resources, Consumer<Set<String>> finished) {
        var left = resources.stream()
                .filter(resource -> resource.status != ResourceStatus.DELETE_COMPLETE
                        && resource.status != ResourceStatus.DELETE_SKIPPED)
                .toList();
        var users = new HashMap<String, List<StackResource>>();
        left.forEach(user -> user.needs.forEach(needed ->
                users.computeIfAbsent(needed, key -> new ArrayList<>()).add(user)));
        var failed = new TreeSet<String>();
        new Walk<StackResource>(
                        left,
                        resource -> users.getOrDefault(resource.logicalId, List.of()),
                        (resource, done) -> delete(run, resource, success -> {
                            if (!success) {
                                failed.add(resource.logicalId);
                            }
                            done.accept(success);
                        }),
                        () -> finished.accept(failed))
                .advance();
    }

    private static void delete(StackRun run, StackResource resource, Consumer<Boolean> done) {
        if (resource.physicalId == null || resource.retained) {
            run.status(
                    resource,
                    resource.physicalId == null ? ResourceStatus.DELETE_COMPLETE : ResourceStatus.DELETE_SKIPPED,
                    null);
            done.accept(true);
        } else {
            new ResourceRun(run, resource, Mishaps.Verb.DELETE, Mishaps.Verb.DELETE, done).start();
        }
    }
}
