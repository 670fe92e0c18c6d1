package io.eksflow.sandbox.states;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Map;

/** The bytes of a document as compact JSON. Every state measures several, so they are counted without being written. */
final class PayloadSize {
    private PayloadSize() {}

    static int of(JsonNode node) {
        if (node.isTextual()) {
            return of(node.textValue());
        }
        if (!node.isContainerNode()) {
            return node.asText().length();
        }
        int bracketsAndCommas = 2 + Math.max(0, node.size() - 1);
        int contents = 0;
        if (node.isArray()) {
            for (JsonNode item : node) {
                contents += of(item);
            }
        }
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            contents += of(field.getKey()) + 1 + of(field.getValue());
        }
        return bracketsAndCommas + contents;
    }

    private static int of(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                return TextNode.valueOf(text).toString().getBytes(UTF_8).length;
            }
        }
        return text.length() + 2;
    }
}
