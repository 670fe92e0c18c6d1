package io.eksflow.sandbox.ec2;

import io.eksflow.sandbox.kernel.NotModelled;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.Filter;

/** Narrows a describe call by EC2's filters, whose values may hold *, ? and backslash escapes. */
final class Query<T> {
    private final Map<String, Function<T, Stream<String>>> fields = new HashMap<>();

    Query<T> on(String name, Function<T, @Nullable Object> field) {
        return onAny(name, item -> Stream.ofNullable(field.apply(item)).map(String::valueOf));
    }

    Query<T> onAny(String name, Function<T, Stream<String>> field) {
        fields.put(name, field);
        return this;
    }

    /** Unknown IDs are an error, unlike filters that match nothing. */
    List<T> select(Map<String, T> table, List<String> ids, List<Filter> filters) {
        return select(
                ids.isEmpty()
                        ? table.values()
                        : ids.stream()
                                .distinct()
                                .map(id -> Ec2Errors.existing(table, id))
                                .toList(),
                filters);
    }

    List<T> select(Collection<T> items, List<Filter> filters) {
        var all = filters.stream().map(this::predicate).reduce(item -> true, Predicate::and);
        return items.stream().filter(all).toList();
    }

    private Predicate<T> predicate(Filter filter) {
        if (filter.values().isEmpty()) {
            throw Ec2Errors.invalid("The filter '" + filter.name() + "' has no values");
        }
        if (filter.values().size() > 200) {
            throw Ec2Errors.error(
                    "FilterLimitExceeded", "The maximum number of filter values specified on a single call is 200");
        }
        var field = field(filter.name());
        var pattern = Pattern.compile(
                filter.values().stream().map(Query::regex).collect(Collectors.joining("|")), Pattern.DOTALL);
        return item -> field.apply(item).anyMatch(pattern.asMatchPredicate());
    }

    private Function<T, Stream<String>> field(String name) {
        if (name.startsWith("tag:")) {
            return item -> Stream.ofNullable(tags(item).get(name.substring("tag:".length())));
        }
        if (name.equals("tag-key")) {
            return item -> tags(item).keySet().stream();
        }
        return Optional.ofNullable(fields.get(name))
                .orElseThrow(() -> new NotModelled("the EC2 filter " + name + " on this call"));
    }

    private Map<String, String> tags(T item) {
        return item instanceof Tagged tagged ? tagged.tags() : Map.of();
    }

    private static String regex(String value) {
        return Pattern.compile("\\\\(.)|.", Pattern.DOTALL).matcher(value).replaceAll(match -> switch (match.group()) {
            case "*" -> ".*";
            case "?" -> ".?";
            default ->
                Matcher.quoteReplacement(Pattern.quote(Objects.requireNonNullElse(match.group(1), match.group())));
        });
    }
}
