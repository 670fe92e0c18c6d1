package io.eksflow.sandbox.cloudformation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A use of a resource by {@code Ref}, {@code Fn::GetAtt} or {@code Fn::Sub}. */
record Reference(String logicalId, @Nullable String attribute) {
    static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^}]*)}");

    /** Reads "Name" or "Name.Attribute". */
    static Reference dotted(String text) {
        var parts = text.split("\\.", 2);
        return new Reference(parts[0], parts.length > 1 ? parts[1] : null);
    }

    static Reference ofGetAtt(JsonNode argument) {
        return argument.isTextual()
                ? dotted(argument.asText())
                : new Reference(argument.path(0).asText(), argument.path(1).asText());
    }

    /** Every reference below the node, without pseudo parameters. */
    static List<Reference> in(JsonNode node) {
        var found = new ArrayList<Reference>();
        collect(node, found);
        found.removeIf(Reference::pseudo);
        return found;
    }

    boolean pseudo() {
        return Intrinsics.PSEUDO_PARAMETERS.contains(logicalId);
    }

    private static void collect(JsonNode node, List<Reference> found) {
        if (node.has("Ref")) {
            found.add(new Reference(node.get("Ref").asText(), null));
        } else if (node.has("Fn::GetAtt")) {
            found.add(ofGetAtt(node.get("Fn::GetAtt")));
        } else if (node.has("Fn::Sub")) {
            var sub = node.get("Fn::Sub");
            PLACEHOLDER
                    .matcher((sub.isArray() ? sub.path(0) : sub).asText())
                    .results()
                    .map(match -> match.group(1))
                    .filter(name -> !name.startsWith("!") && !sub.path(1).has(name))
                    .forEach(name -> found.add(dotted(name)));
        }
        node.forEach(child -> collect(child, found));
    }
}
