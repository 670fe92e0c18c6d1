package io.eksflow.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Trees to text and back. {@code JsonNode.toString} would load the mapper. */
public final class JsonText {
    private static final JsonFactory STREAMS = new JsonFactory();
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private JsonText() {}

    /** Refuses a repeated key. */
    public static JsonNode parse(byte[] json) throws IOException {
        return parse(json, false);
    }

    /** The last of a repeated key's values counts. */
    public static JsonNode parseWithRepeats(byte[] json) throws IOException {
        return parse(json, true);
    }

    /** UTF-8, in which a character outside the basic plane is written as two escapes. */
    public static byte[] bytes(JsonNode tree) {
        var bytes = new ByteArrayOutputStream();
        try (JsonGenerator generator = STREAMS.createGenerator(bytes)) {
            write(tree, generator);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Escapes only what JSON requires. */
    public static String plain(JsonNode tree) {
        return text(tree, false);
    }

    public static String ascii(JsonNode tree) {
        return text(tree, true);
    }

    private static String text(JsonNode tree, boolean onlyAscii) {
        var text = new StringWriter();
        try (JsonGenerator generator = STREAMS.createGenerator(text)) {
            write(tree, generator.setHighestNonEscapedChar(onlyAscii ? 127 : 0));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static JsonNode parse(byte[] json, boolean repeats) throws IOException {
        try (JsonParser parser = STREAMS.createParser(json)) {
            return valueAt(parser.nextToken(), parser, repeats);
        }
    }

    /** The parser limits the depth of this recursion. */
    private static JsonNode valueAt(@Nullable JsonToken token, JsonParser parser, boolean repeats) throws IOException {
        if (token == null) {
            throw new JsonParseException(parser, "there is no value");
        }
        return switch (token) {
            case START_OBJECT -> {
                ObjectNode object = NODES.objectNode();
                for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                    if (object.replace(name, valueAt(parser.nextToken(), parser, repeats)) != null && !repeats) {
                        throw new JsonParseException(parser, "Duplicate field '" + name + "'");
                    }
                }
                yield object;
            }
            case START_ARRAY -> {
                ArrayNode array = NODES.arrayNode();
                for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                    array.add(valueAt(next, parser, repeats));
                }
                yield array;
            }
            case VALUE_NUMBER_INT ->
                switch (parser.getNumberType()) {
                    case INT -> NODES.numberNode(parser.getIntValue());
                    case LONG -> NODES.numberNode(parser.getLongValue());
                    default -> NODES.numberNode(parser.getBigIntegerValue());
                };
            case VALUE_NUMBER_FLOAT -> NODES.numberNode(parser.getDoubleValue());
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
            case VALUE_NULL -> NODES.nullNode();
            default -> NODES.textNode(parser.getText());
        };
    }

    private static void write(JsonNode node, JsonGenerator generator) throws IOException {
        if (node.isObject()) {
            generator.writeStartObject();
            for (Map.Entry<String, JsonNode> field : node.properties()) {
                generator.writeFieldName(field.getKey());
                write(field.getValue(), generator);
            }
            generator.writeEndObject();
        } else if (node.isArray()) {
            generator.writeStartArray();
            for (JsonNode item : node) {
                write(item, generator);
            }
            generator.writeEndArray();
        } else if (node.isTextual()) {
            generator.writeString(node.textValue());
        } else if (node.isDouble()) {
            generator.writeNumber(node.doubleValue());
        } else if (node.isNumber() || node.isBoolean()) {
            generator.writeRawValue(node.asText());
        } else {
            generator.writeNull();
        }
    }
}
