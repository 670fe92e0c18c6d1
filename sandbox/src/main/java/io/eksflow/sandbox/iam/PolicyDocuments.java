package io.eksflow.sandbox.iam;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.sandbox.kernel.AccountIdentity;
import io.eksflow.sandbox.kernel.Json;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Checks the grammar of policy documents. Nothing here decides access. */
final class PolicyDocuments {
    private static final Set<String> DOCUMENT_FIELDS = Set.of("Version", "Id", "Statement");
    private static final Set<String> STATEMENT_FIELDS =
            Set.of("Sid", "Effect", "Action", "NotAction", "Resource", "NotResource", "Principal", "Condition");

    private PolicyDocuments() {}

    /** Policies write a list of one as the item alone. */
    static Stream<JsonNode> items(JsonNode node) {
        return node.isArray() ? node.valueStream() : Stream.of(node).filter(item -> !item.isMissingNode());
    }

    /** IAM does not count white space. */
    static int size(JsonNode document) {
        return document.toString().replaceAll("\\s", "").length();
    }

    static JsonNode trust(JsonNode value, AccountIdentity identity) {
        var document = parsed(value);
        for (var statement : statements(document)) {
            require(!statement.has("Resource"), "Has prohibited field Resource");
            require(!statement.path("Principal").isEmpty(), "Missing required field Principal");
            items(statement.path("Principal").path("Service"))
                    .map(JsonNode::asText)
                    .forEach(service -> require(
                            service.matches("[a-z0-9.-]+\\.amazonaws\\.com")
                                    || (service.endsWith("." + identity.dnsSuffix()) && !service.contains("eks")),
                            "Invalid principal in policy: \"SERVICE\":\"" + service + "\""));
        }
        if (size(document) > 2048) {
            throw IamErrors.limit("Cannot exceed quota for ACLSizePerRole: 2048");
        }
        return document;
    }

    static JsonNode permissions(JsonNode value, AccountIdentity identity) {
        var document = parsed(value);
        for (var statement : statements(document)) {
            require(!statement.has("Principal"), "Policy document should not specify a principal.");
            var resources = Stream.of("Resource", "NotResource")
                    .flatMap(field -> items(statement.path(field)))
                    .map(JsonNode::asText)
                    .toList();
            require(!resources.isEmpty(), "Policy statement must contain resources.");
            for (var resource : resources) {
                require(
                        resource.equals("*") || resource.startsWith("arn:"),
                        "Resource " + resource + " must be in ARN format or \"*\".");
                var partition = resource.equals("*") ? "*" : resource.split(":", -1)[1];
                require(
                        partition.equals("*") || partition.equals(identity.partition()),
                        "Partition \"" + partition + "\" is not valid for resource \"" + resource + "\".");
            }
        }
        return document;
    }

    private static JsonNode parsed(JsonNode value) {
        return value.isTextual()
                ? Json.tryParse(value.asText())
                        .orElseThrow(() -> IamErrors.malformed("This policy contains invalid Json"))
                : value;
    }

    private static List<JsonNode> statements(JsonNode document) {
        var statements = items(document.path("Statement")).toList();
        require(!statements.isEmpty() && hasOnly(document, DOCUMENT_FIELDS), "Syntax errors in policy.");
        require(
                Set.of("2012-10-17", "2008-10-17")
                        .contains(document.path("Version").asText("2008-10-17")),
                "The policy must contain a valid version string");
        for (var statement : statements) {
            require(
                    hasOnly(statement, STATEMENT_FIELDS)
                            && statement.path("Effect").asText().matches("Allow|Deny"),
                    "Syntax errors in policy.");
            var actions = Stream.of("Action", "NotAction")
                    .flatMap(field -> items(statement.path(field)))
                    .map(JsonNode::asText)
                    .toList();
            require(!actions.isEmpty(), "Policy statement must contain actions.");
            require(
                    actions.stream().allMatch(action -> action.matches("\\*|[\\w-]+:[\\w*?-]+")),
                    "Actions/Conditions must be prefaced by a vendor, e.g., iam, sdb, ec2, etc.");
        }
        return statements;
    }

    private static boolean hasOnly(JsonNode object, Set<String> fields) {
        return object.propertyStream().allMatch(field -> fields.contains(field.getKey()));
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw IamErrors.malformed(problem);
        }
    }
}
