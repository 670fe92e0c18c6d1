package io.eksflow.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.eksflow.json.FromTree;
import io.eksflow.json.JsonText;
import io.eksflow.json.ToTree;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** The one mapper: strict about unknown and repeated fields, and blind to everything but a record's components. */
public final class Json {
    private Json() {}

    /** Throws an {@link IllegalArgumentException} for what is not JSON, or not of this type. */
    public static <T> T read(byte[] json, Class<T> type) {
        try {
            return FromTree.read(JsonText.parse(json), type);
        } catch (IOException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    public static <T> T read(String json, Class<T> type) {
        return read(json.getBytes(StandardCharsets.UTF_8), type);
    }

    public static <T> T read(JsonNode tree, Class<T> type) {
        return FromTree.read(tree.deepCopy(), type);
    }

    public static byte[] bytes(Object value) {
        return JsonText.bytes(value instanceof JsonNode node ? node : tree(value));
    }

    public static String text(Object value) {
        return new String(bytes(value), StandardCharsets.UTF_8);
    }

    public static JsonNode tree(Object value) {
        return ToTree.write(value);
    }

    public static ObjectNode object(Record value) {
        return ToTree.write(value);
    }

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }
}
