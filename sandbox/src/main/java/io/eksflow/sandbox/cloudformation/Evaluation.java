package io.eksflow.sandbox.cloudformation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Comparator;
import java.util.List;

/** A template's values, given a stack's resources as they are now. */
final class Evaluation {
    private static final Comparator<JsonNode> AS_TEXT = (one, other) -> one.isValueNode() && other.isValueNode()
            ? one.asText().compareTo(other.asText())
            : one.equals(other) ? 0 : 1;

    private final CloudFormation service;
    private final Stack stack;
    private final Template template;
    private final Intrinsics intrinsics;

    Evaluation(CloudFormation service, Stack stack, Template template) {
        this.service = service;
        this.stack = stack;
        this.template = template;
        intrinsics = new Intrinsics(template.json().path("Mappings"), this::valueOf, service.exports()::value);
    }

    /** CloudFormation sees no difference between 3 and "3". */
    static boolean same(JsonNode one, JsonNode other) {
        return one.equals(AS_TEXT, other);
    }

    static JsonNode at(JsonNode properties, String dottedPath) {
        return properties.at("/" + dottedPath.replace('.', '/'));
    }

    JsonNode resolve(JsonNode node) {
        return intrinsics.resolve(node);
    }

    List<String> imports() {
        return template.json().findValues("Fn::ImportValue").stream()
                .map(intrinsics::text)
                .toList();
    }

    List<Stack.Output> outputs() {
        return template.json()
                .path("Outputs")
                .propertyStream()
                .map(entry -> {
                    var output = entry.getValue();
                    var value = resolve(output.get("Value"));
                    if (!value.isValueNode()) {
                        throw new InvalidProperties(
                                "Template format error: The Value field of every Outputs member must evaluate to a String.");
                    }
                    return new Stack.Output(
                            entry.getKey(),
                            value.asText(),
                            output.path("Description").textValue(),
                            output.has("Export") ? intrinsics.text(output.at("/Export/Name")) : null);
                })
                .toList();
    }

    private JsonNode valueOf(Reference reference) {
        if (reference.pseudo()) {
            return TextNode.valueOf(pseudoParameter(reference.logicalId()));
        }
        var resource = stack.resource(reference.logicalId());
        var value = reference.attribute() == null
                ? TextNode.valueOf(resource.physicalId)
                : resource.attributes.get(reference.attribute());
        if (value == null) {
            throw new InvalidProperties(
                    "Attribute '" + reference.attribute() + "' does not exist on resource " + reference.logicalId());
        }
        return value;
    }

    private String pseudoParameter(String name) {
        var identity = service.kernel.identity();
        return switch (name) {
            case "AWS::AccountId" -> identity.account();
            case "AWS::Region" -> identity.region();
            case "AWS::Partition" -> identity.partition();
            case "AWS::URLSuffix" -> identity.dnsSuffix();
            case "AWS::StackName" -> stack.name;
            case "AWS::StackId" -> stack.id;
            default -> "";
        };
    }
}
