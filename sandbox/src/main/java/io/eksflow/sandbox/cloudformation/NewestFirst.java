package io.eksflow.sandbox.cloudformation;

import io.eksflow.sandbox.kernel.Page;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pages backwards through a list that only grows. The token is an index, so nothing shifts between pages. */
final class NewestFirst {
    static final int PAGE_SIZE = 20;

    private NewestFirst() {}

    static <T> Page<T> page(List<T> all, Predicate<T> wanted, @Nullable String token) {
        var page = indexes(all.size(), index -> wanted.test(all.get(index)), token);
        return new Page<>(page.items().stream().map(all::get).toList(), page.nextToken());
    }

    static Page<Integer> indexes(int size, Predicate<Integer> wanted, @Nullable String token) {
        int from = token == null ? size - 1 : Integer.parseInt(token);
        var found = Stream.iterate(from, index -> index >= 0, index -> index - 1)
                .filter(wanted)
                .limit(PAGE_SIZE + 1L)
                .toList();
        return found.size() > PAGE_SIZE
                ? new Page<>(found.subList(0, PAGE_SIZE), found.get(PAGE_SIZE).toString())
                : new Page<>(found, null);
    }
}
