package io.eksflow.sandbox.cloudformation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.eksflow.sandbox.kernel.NotModelled;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A strict reader of resolved properties. Like CloudFormation, it takes "3" for 3. */
public record Properties(String path, JsonNode json) {
    public static Properties none() {
        return new Properties("#", JsonNodeFactory.instance.objectNode());
    }

    public boolean has(String name) {
        return json.has(name);
    }

    public String text(String name) {
        return optionalText(name).orElseThrow(() -> missing(name));
    }

    public Optional<String> optionalText(String name) {
        return Optional.ofNullable(json.get(name)).map(value -> scalar(name, value));
    }

    /** The text of the single property that is set among these. */
    public String oneOf(String... names) {
        var present = Stream.of(names).filter(this::has).toList();
        if (present.size() != 1) {
            throw new InvalidProperties("Exactly one of " + List.of(names) + " must be specified and not empty");
        }
        return text(present.get(0));
    }

    public int integer(String name) {
        return optionalInteger(name).orElseThrow(() -> missing(name));
    }

    public Optional<Integer> optionalInteger(String name) {
        return optionalText(name).map(text -> {
            if (!text.matches("-?\\d{1,9}")) {
                throw wrongType(name, "Integer");
            }
            return Integer.valueOf(text);
        });
    }

    public boolean flag(String name, boolean fallback) {
        return switch (optionalText(name).orElse(String.valueOf(fallback))) {
            case "true" -> true;
            case "false" -> false;
            default -> throw wrongType(name, "Boolean");
        };
    }

    /** Empty when absent. */
    public List<String> texts(String name) {
        return items(name).map(item -> scalar(name, item)).toList();
    }

    /** A nested object, empty when absent, that may hold only the modelled fields. */
    public Properties object(String name, String... modelled) {
        return nested(name, json.has(name) ? json.get(name) : none().json()).only(Set.of(modelled));
    }

    public List<Properties> objects(String name, String... modelled) {
        return items(name)
                .map(item -> nested(name, item).only(Set.of(modelled)))
                .toList();
    }

    /** An object with free keys and text values; empty when absent. */
    public Map<String, String> textMap(String name) {
        var values = new TreeMap<String, String>();
        if (has(name)) {
            nested(name, json.get(name))
                    .json()
                    .properties()
                    .forEach(field -> values.put(field.getKey(), scalar(name, field.getValue())));
        }
        return values;
    }

    /** A list of Key and Value pairs; empty when absent. */
    public Map<String, String> tagList(String name) {
        var tags = new TreeMap<String, String>();
        for (var tag : objects(name, "Key", "Value")) {
            if (tags.put(tag.text("Key"), tag.text("Value")) != null) {
                throw new InvalidProperties("Duplicate tag key '" + tag.text("Key") + "' specified.");
            }
        }
        return tags;
    }

    /** A free-form value that must be present, such as a policy document. */
    public JsonNode document(String name) {
        if (!has(name)) {
            throw missing(name);
        }
        return json.get(name);
    }

    Properties only(Set<String> modelled) {
        for (var field : json.properties()) {
            if (!modelled.contains(field.getKey())) {
                throw new NotModelled("property " + path + "/" + field.getKey());
            }
        }
        return this;
    }

    private Properties nested(String name, JsonNode value) {
        if (!value.isObject()) {
            throw wrongType(name, "JSONObject");
        }
        return new Properties(path + "/" + name, value);
    }

    private Stream<JsonNode> items(String name) {
        if (has(name) && !json.get(name).isArray()) {
            throw wrongType(name, "JSONArray");
        }
        return json.path(name).valueStream();
    }

    private String scalar(String name, JsonNode value) {
        if (!value.isValueNode() || value.isNull()) {
            throw wrongType(name, "String");
        }
        return value.asText();
    }

    private InvalidProperties missing(String name) {
        return new InvalidProperties("Model validation failed (" + path + ": required key [" + name + "] not found)");
    }

    private InvalidProperties wrongType(String name, String expected) {
        return new InvalidProperties(
                "Model validation failed (" + path + "/" + name + ": expected type: " + expected + ")");
    }
}
