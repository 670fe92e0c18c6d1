package io.eksflow.config.check;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rules for the policies of any role that eksflow makes. */
final class PolicyRules {
    private static final List<String> VERSIONS = List.of("2012-10-17", "2008-10-17");

    private PolicyRules() {}

    static void check(
            Place place, String documentField, @Nullable JsonNode document, String arnsField, List<String> arns) {
        place.refuseIf(
                document != null && document.path("Statement").isEmpty(),
                documentField,
                "must be an IAM policy document, with at least one Statement");
        boolean knownVersion =
                document == null || VERSIONS.contains(document.path("Version").asText(VERSIONS.get(0)));
        place.refuseIf(
                !knownVersion,
                documentField + ".Version",
                "must be " + VERSIONS.get(0) + ", the version of IAM's policy language");
        Unique.entries(place, arnsField, arns);
    }
}
