package io.eksflow.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds typed values from a tree. It refuses an unknown field, and converts no value to another kind. */
public final class FromTree {
    /** Gathers its path on the way out, so that reading what is right builds no text. */
    private static final class Mismatch extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        private String path = "";

        Mismatch(@Nullable String reason) {
            super(reason);
        }

        Mismatch inside(Object step) {
            path = "/" + step + path;
            return this;
        }
    }

    private FromTree() {}

    /**
     * Throws an {@link IllegalArgumentException} that gives the place of the first value that does not fit. The result
     * may hold parts of the tree.
     */
    public static <T> T read(JsonNode tree, Class<T> type) {
        try {
            return type.cast(present(tree, type));
        } catch (Mismatch e) {
            throw new IllegalArgumentException(type.getSimpleName() + e.path + " " + e.getMessage(), e);
        }
    }

    private static @Nullable Object child(Object step, @Nullable JsonNode node, Type type) {
        if (node == null || (node.isNull() && type != JsonNode.class)) {
            return absent(type);
        }
        try {
            return present(node, type);
        } catch (Mismatch e) {
            throw e.inside(step);
        }
    }

    private static @Nullable Object absent(Type type) {
        if (type == boolean.class) {
            return false;
        }
        return type == int.class || type == long.class ? (Object) 0 : null;
    }

    private static Object present(JsonNode node, Type type) {
        if (type instanceof ParameterizedType generic) {
            return collection(node, generic.getRawType(), generic.getActualTypeArguments());
        }
        Class<?> target = (Class<?>) type;
        if (JsonNode.class.isAssignableFrom(target)) {
            require(target.isInstance(node), "an object");
            return node;
        }
        return target.isRecord() ? record(node, RecordType.of(target)) : scalar(node, target);
    }

    private static Object record(JsonNode node, RecordType type) {
        require(node.isObject(), "an object");
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            if (!type.accessors().containsKey(field.getKey())) {
                throw new Mismatch("is not a known field").inside(field.getKey());
            }
        }
        List<@Nullable Object> components = new ArrayList<>();
        for (Map.Entry<String, Method> component : type.accessors().entrySet()) {
            String name = component.getKey();
            components.add(child(name, node.get(name), component.getValue().getGenericReturnType()));
        }
        try {
            return type.build(components);
        } catch (IllegalArgumentException e) {
            throw new Mismatch(e.getMessage());
        }
    }

    private static Object collection(JsonNode node, Type kind, Type[] arguments) {
        if (kind == Map.class) {
            require(node.isObject(), "an object");
            Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
            for (Map.Entry<String, JsonNode> field : node.properties()) {
                String key = field.getKey();
                entries.put(named(key, (Class<?>) arguments[0]), child(key, field.getValue(), arguments[1]));
            }
            return entries;
        }
        if (kind != List.class && kind != Set.class) {
            throw new IllegalStateException(kind + " has no JSON form");
        }
        require(node.isArray(), "a list");
        Collection<@Nullable Object> items = kind == List.class ? new ArrayList<>() : new LinkedHashSet<>();
        for (int i = 0; i < node.size(); i++) {
            items.add(child(i, node.get(i), arguments[0]));
        }
        return items;
    }

    private static Object scalar(JsonNode node, Class<?> type) {
        if (type == boolean.class || type == Boolean.class) {
            require(node.isBoolean(), "true or false");
            return node.booleanValue();
        }
        if (type == int.class || type == Integer.class) {
            require(node.isIntegralNumber() && node.canConvertToInt(), "a whole number");
            return node.intValue();
        }
        if (type == long.class || type == Long.class) {
            require(node.isIntegralNumber() && node.canConvertToLong(), "a whole number");
            return node.longValue();
        }
        if (type == Duration.class) {
            require(node.isNumber(), "a number of seconds");
            return Duration.ofNanos(Math.round(node.doubleValue() * 1e9));
        }
        require(node.isTextual(), "text");
        return named(node.textValue(), type);
    }

    private static Object named(String text, Class<?> type) {
        if (type == String.class) {
            return text;
        }
        if (type == Instant.class) {
            try {
                return Instant.parse(text);
            } catch (DateTimeParseException e) {
                throw new Mismatch("must be a time");
            }
        }
        if (!type.isEnum()) {
            throw new IllegalStateException(type + " has no JSON form");
        }
        for (Object constant : type.getEnumConstants()) {
            if (constant.toString().equals(text)) {
                return constant;
            }
        }
        throw new Mismatch("must be one of " + Arrays.toString(type.getEnumConstants()));
    }

    private static void require(boolean fits, String kind) {
        if (!fits) {
            throw new Mismatch("must be " + kind);
        }
    }
}
