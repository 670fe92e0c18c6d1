package io.eksflow.sandbox.asl;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** One object of a definition. Reading a field checks its type, and a field left unread is an error. */
final class Fields {
    private final String where;
    private final JsonNode object;
    private final Set<String> read = new HashSet<>(Set.of("Comment"));

    Fields(String where, JsonNode object) {
        this.where = where;
        this.object = object;
        if (!object.isObject()) {
            throw invalid("must be an object");
        }
    }

    Optional<JsonNode> any(String name) {
        read.add(name);
        return Optional.ofNullable(object.get(name));
    }

    JsonNode required(String name) {
        return any(name).orElseThrow(() -> invalid("lacks " + name));
    }

    Optional<String> text(String name) {
        return typed(name, JsonNode::isTextual, "a string").map(JsonNode::textValue);
    }

    String requiredText(String name) {
        return text(name).orElseThrow(() -> invalid("lacks " + name));
    }

    Optional<Integer> integer(String name, int least) {
        return typed(name, value -> value.isInt() && value.intValue() >= least, "an integer of at least " + least)
                .map(JsonNode::intValue);
    }

    Optional<JsonNode> typed(String name, Predicate<JsonNode> fits, String expected) {
        Optional<JsonNode> value = any(name);
        if (value.isPresent() && !fits.test(value.get())) {
            throw invalid(name + " must be " + expected);
        }
        return value;
    }

    List<Fields> objects(String name) {
        List<Fields> objects = new ArrayList<>();
        typed(name, JsonNode::isArray, "an array")
                .ifPresent(array ->
                        array.forEach(element -> objects.add(child(name + "[" + objects.size() + "]", element))));
        return objects;
    }

    Fields child(String name, JsonNode value) {
        return new Fields(where + "/" + name, value);
    }

    List<String> unread() {
        return object.propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> !read.contains(name))
                .toList();
    }

    /** Returns what was built from this object, having checked that no field was left out of it. */
    <T> T finish(T built) {
        if (!unread().isEmpty()) {
            throw invalid("has fields that are not allowed there, or that the sandbox does not model: " + unread());
        }
        return built;
    }

    InvalidDefinition invalid(String problem) {
        return new InvalidDefinition(where + " " + problem);
    }
}
