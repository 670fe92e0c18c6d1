package io.eksflow.sandbox.cloudformation;

import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The modelled part of a resource type's schema.
 *
 * @param properties top-level properties; a template that uses another is not modelled
 * @param createOnly dotted paths whose change replaces the resource
 * @param attributes names for {@code Fn::GetAtt}
 * @param nameProperty the property whose unchanged value makes replacement impossible
 */
public record ResourceType(
        String name,
        Set<String> properties,
        Set<String> createOnly,
        Set<String> attributes,
        @Nullable String nameProperty,
        boolean takesStackTags) {

    public static ResourceType named(String name) {
        return new ResourceType(name, Set.of(), Set.of(), Set.of(), null, false);
    }

    /** Adds properties that update in place. */
    public ResourceType withMutable(String... names) {
        return new ResourceType(
                name, plus(properties, Stream.of(names)), createOnly, attributes, nameProperty, takesStackTags);
    }

    /** Adds properties, or dotted paths inside properties, that cannot change in place. */
    public ResourceType withCreateOnly(String... paths) {
        var roots = Stream.of(paths).map(path -> path.split("\\.", -1)[0]);
        return new ResourceType(
                name,
                plus(properties, roots),
                plus(createOnly, Stream.of(paths)),
                attributes,
                nameProperty,
                takesStackTags);
    }

    public ResourceType withAttributes(String... names) {
        return new ResourceType(
                name, properties, createOnly, plus(attributes, Stream.of(names)), nameProperty, takesStackTags);
    }

    /** Adds the create-only property that holds a custom name. */
    public ResourceType withName(String property) {
        return new ResourceType(name, properties, createOnly, attributes, property, takesStackTags)
                .withCreateOnly(property);
    }

    /** Adds {@code Tags}, and has the resource updated whenever the stack's tags change. */
    public ResourceType withTags() {
        return new ResourceType(name, properties, createOnly, attributes, nameProperty, true).withMutable("Tags");
    }

    private static Set<String> plus(Set<String> known, Stream<String> more) {
        return Stream.concat(known.stream(), more).collect(Collectors.toCollection(TreeSet::new));
    }
}
