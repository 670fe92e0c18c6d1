package io.eksflow.sandbox.ec2;

import io.eksflow.sandbox.kernel.Page;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** EC2's rules for MaxResults. */
final class Paging {
    private static final int USUAL_SIZE = 3;

    private Paging() {}

    static <T> Page<T> of(
            Ec2 ec2, List<T> all, List<String> ids, @Nullable String token, @Nullable Integer maxResults, int limit) {
        if (maxResults != null && !ids.isEmpty()) {
            throw Ec2Errors.error(
                    "InvalidParameterCombination", "A list of IDs cannot be used with the parameter MaxResults");
        }
        if (maxResults != null && (maxResults < 5 || maxResults > limit)) {
            throw Ec2Errors.invalid("Value ( " + maxResults
                    + " ) for parameter maxResults is invalid. Expecting a value from 5 to " + limit + ".");
        }
        // What is asked for by ID comes in one piece, and long lists in a handful of pages.
        return ids.isEmpty()
                ? ec2.kernel.page(all, token, maxResults, Math.max(USUAL_SIZE, all.size() / 4))
                : new Page<>(all, null);
    }
}
