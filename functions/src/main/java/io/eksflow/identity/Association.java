package io.eksflow.identity;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.config.PodIdentityAssociation;
import io.eksflow.plan.Change;
import io.eksflow.runtime.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A pod identity association, wanted or live.
 *
 * @param policy the session policy, as JSON text
 */
record Association(
        String namespace,
        String account,
        RoleSource role,
        @Nullable String targetRole,
        boolean disableSessionTags,
        @Nullable String policy,
        Map<String, String> tags) {
    static final String KIND = "pod identity association";

    static Association listed(PodIdentityAssociation listed, RoleSource role) {
        return new Association(
                listed.namespace(),
                listed.serviceAccountName(),
                role,
                listed.targetRoleARN(),
                listed.disableSessionTags(),
                listed.policy(),
                listed.tags());
    }

    String qualifiedName() {
        return namespace + "/" + account;
    }

    Association withRole(String arn) {
        return new Association(namespace, account, RoleSource.known(arn), targetRole, disableSessionTags, policy, tags);
    }

    /** Tags aside, which change by other calls. */
    List<Change.Field> differencesFrom(Association live) {
        return Stream.of(
                        Change.Field.ifDifferent("roleARN", live.role.shown(), role.shown()),
                        Change.Field.ifDifferent("targetRoleARN", live.targetRole, targetRole),
                        Change.Field.ifDifferent("disableSessionTags", live.disableSessionTags, disableSessionTags),
                        Change.Field.ifDifferent("policy", live.parsedPolicy(), parsedPolicy()))
                .flatMap(Optional::stream)
                .toList();
    }

    private @Nullable JsonNode parsedPolicy() {
        return policy == null ? null : Json.read(policy, JsonNode.class);
    }
}
