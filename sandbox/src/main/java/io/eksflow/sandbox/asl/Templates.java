package io.eksflow.sandbox.asl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.eksflow.sandbox.kernel.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Compiles payload templates: Parameters, ResultSelector and ItemSelector. */
final class Templates {
    private Templates() {}

    static Expression compile(JsonNode template) {
        if (template.isArray()) {
            List<Expression> elements = new ArrayList<>();
            template.forEach(element -> elements.add(compile(element)));
            return (input, context) -> {
                ArrayNode array = Json.array();
                elements.forEach(element -> array.add(element.evaluate(input, context)));
                return array;
            };
        }
        if (!template.isObject()) {
            return (input, context) -> template;
        }
        Map<String, Expression> members = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> member : template.properties()) {
            String key = member.getKey();
            boolean dynamic = key.endsWith(".$");
            Expression value = dynamic ? pathOrIntrinsic(member.getValue().asText()) : compile(member.getValue());
            if (members.put(dynamic ? key.substring(0, key.length() - 2) : key, value) != null) {
                throw new InvalidDefinition("The field '" + key + "' is given twice");
            }
        }
        return (input, context) -> {
            ObjectNode object = Json.object();
            members.forEach((key, value) -> object.set(key, value.evaluate(input, context)));
            return object;
        };
    }

    static Expression pathOrIntrinsic(String text) {
        return text.startsWith("States.") ? Intrinsics.parse(text) : JsonPath.parse(text);
    }
}
