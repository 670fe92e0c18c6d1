package io.eksflow.config.check;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rules for the policies of any role that eksflow makes. */
final class PolicyRules {
    private PolicyRules() {}

    static void check(
            Place place, String documentField, @Nullable JsonNode document, String arnsField, List<String> arns) {
        place.refuseIf(
                document != null && document.path("Statement").isEmpty(),
                documentField,
                "must be an IAM policy document, with at least one Statement");
        Unique.entries(place, arnsField, arns);
    }
}
