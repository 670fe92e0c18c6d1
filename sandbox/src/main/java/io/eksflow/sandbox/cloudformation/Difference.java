package io.eksflow.sandbox.cloudformation;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an update would do to one resource, in the words of a change set.
 *
 * @param action "Add", "Modify" or "Remove"
 * @param replacement "True", "False" or "Conditional"; only for "Modify"
 */
public record Difference(
        String action,
        String logicalId,
        String type,
        @Nullable String physicalId,
        @Nullable String replacement,
        List<String> scope) {}
