package io.eksflow.sandbox.kernel;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of a listing. */
public record Page<T>(List<T> items, @Nullable String nextToken) {
    private static final String TOKEN_PREFIX = "page-";

    static <T> Page<T> of(List<T> all, @Nullable String token, int size) {
        if (token != null && !token.matches(TOKEN_PREFIX + "\\d{1,9}")) {
            throw new NotModelled("a page token that it did not issue: " + token);
        }
        int from = token == null ? 0 : Math.min(all.size(), Integer.parseInt(token.substring(TOKEN_PREFIX.length())));
        int to = Math.min(all.size(), from + size);
        return new Page<>(List.copyOf(all.subList(from, to)), to < all.size() ? TOKEN_PREFIX + to : null);
    }
}
