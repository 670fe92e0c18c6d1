package io.eksflow.sandbox.cloudformation;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.sandbox.kernel.Json;
import io.eksflow.sandbox.kernel.NotModelled;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/** A parsed template whose structure and references have been checked. */
record Template(JsonNode json, Map<String, Resource> resources) {
    private static final Set<String> SECTIONS =
            Set.of("AWSTemplateFormatVersion", "Description", "Metadata", "Mappings", "Resources", "Outputs");
    private static final Set<String> UNMODELLED_SECTIONS = Set.of("Parameters", "Conditions", "Transform", "Rules");
    private static final Set<String> RESOURCE_FIELDS = Set.of(
            "Type", "Properties", "DependsOn", "Metadata", "DeletionPolicy", "UpdateReplacePolicy", "UpdatePolicy");

    private static final int MAX_RESOURCES = 500;
    static final int MAX_OUTPUTS = 200;

    /** One entry of Resources; {@code needs} holds DependsOn and every reference. */
    record Resource(String type, JsonNode definition, Set<String> needs) {
        JsonNode properties() {
            return definition.has("Properties")
                    ? definition.get("Properties")
                    : Properties.none().json();
        }

        boolean retains(String policy) {
            return definition.path(policy).asText().equals("Retain");
        }
    }

    static Template parse(String body, Function<String, ResourceType> types) {
        if (body.contains("{{resolve:")) {
            throw CloudFormationErrors.validation(
                    "Incorrect format is used in the following dynamic reference, or it cannot be resolved: ["
                            + body.substring(body.indexOf("{{resolve:")).split("\"", 2)[0] + "]");
        }
        var json = read(body);
        checkSections(json);
        var resources = new LinkedHashMap<String, Resource>();
        json.get("Resources")
                .properties()
                .forEach(entry -> resources.put(entry.getKey(), resource(entry.getKey(), entry.getValue(), types)));
        var template = new Template(json, resources);
        template.checkReferences("Resources", types);
        template.checkReferences("Outputs", types);
        template.checkOutputs();
        template.inDependencyOrder();
        return template;
    }

    static JsonNode read(String body) {
        if (!body.stripLeading().startsWith("{")) {
            throw new NotModelled("templates that are not JSON");
        }
        try {
            return Json.MAPPER.readTree(body);
        } catch (JsonProcessingException e) {
            throw formatError("JSON not well-formed. (line " + e.getLocation().getLineNr() + ", column "
                    + e.getLocation().getColumnNr() + ")");
        }
    }

    Resource resource(String logicalId) {
        return Objects.requireNonNull(resources.get(logicalId));
    }

    /** Logical IDs, each after everything that it needs. */
    Set<String> inDependencyOrder() {
        var ordered = new LinkedHashSet<String>();
        while (ordered.size() < resources.size()) {
            var left = resources.keySet().stream()
                    .filter(id -> !ordered.contains(id))
                    .toList();
            if (!ordered.addAll(left.stream()
                    .filter(id -> ordered.containsAll(resource(id).needs()))
                    .toList())) {
                throw CloudFormationErrors.validation("Circular dependency between resources: " + left);
            }
        }
        return ordered;
    }

    private static void checkSections(JsonNode json) {
        json.fieldNames().forEachRemaining(section -> {
            if (UNMODELLED_SECTIONS.contains(section)) {
                throw new NotModelled("template section " + section);
            }
            if (!SECTIONS.contains(section)) {
                throw CloudFormationErrors.validation("Invalid template property or properties [" + section + "]");
            }
        });
        if (json.path("Resources").isEmpty()) {
            throw formatError("At least one Resources member must be defined.");
        }
        checkCount(json, "Resources", MAX_RESOURCES);
        checkCount(json, "Outputs", MAX_OUTPUTS);
        if (json.path("Description").asText().getBytes(StandardCharsets.UTF_8).length > 1024) {
            throw formatError("'Description' length is greater than 1024.");
        }
        refuseNulls(json, "");
    }

    private static void checkCount(JsonNode json, String section, int limit) {
        int count = json.path(section).size();
        if (count > limit) {
            throw formatError("Number of " + section.toLowerCase(Locale.ROOT) + ", " + count
                    + ", is greater than maximum allowed, " + limit);
        }
    }

    private static void refuseNulls(JsonNode node, String path) {
        if (node.isNull()) {
            throw CloudFormationErrors.validation("[" + path + "] 'null' values are not allowed in templates");
        }
        node.properties().forEach(field -> refuseNulls(field.getValue(), path + "/" + field.getKey()));
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            refuseNulls(node.get(i), path + "/" + i);
        }
    }

    private static Resource resource(String id, JsonNode definition, Function<String, ResourceType> types) {
        if (!id.matches("[A-Za-z0-9]{1,255}")) {
            throw formatError("Resource name " + id + " is non alphanumeric.");
        }
        if (!definition.path("Type").isTextual()) {
            throw formatError("[/Resources/" + id + "] Every Resources object must contain a Type member.");
        }
        var type = types.apply(definition.get("Type").asText());
        new Properties(id, definition).only(RESOURCE_FIELDS);
        new Properties(type.name(), definition.path("Properties")).only(type.properties());
        var needs = new TreeSet<String>();
        var dependsOn = definition.path("DependsOn");
        (dependsOn.isTextual() ? Stream.of(dependsOn) : dependsOn.valueStream())
                .forEach(other -> needs.add(other.asText()));
        Reference.in(definition.path("Properties")).forEach(reference -> needs.add(reference.logicalId()));
        return new Resource(type.name(), definition, needs);
    }

    private void checkReferences(String section, Function<String, ResourceType> types) {
        var references = Reference.in(json.path(section));
        var unresolved = new TreeSet<String>();
        references.forEach(reference -> unresolved.add(reference.logicalId()));
        resources.values().forEach(resource -> unresolved.addAll(resource.needs()));
        unresolved.removeAll(resources.keySet());
        if (!unresolved.isEmpty()) {
            throw formatError(
                    "Unresolved resource dependencies " + unresolved + " in the " + section + " block of the template");
        }
        for (var reference : references) {
            var type = types.apply(resource(reference.logicalId()).type());
            if (reference.attribute() != null && !type.attributes().contains(reference.attribute())) {
                throw new NotModelled("attribute " + reference.attribute() + " of " + type.name());
            }
        }
    }

    private void checkOutputs() {
        for (var output : json.path("Outputs").properties()) {
            if (!output.getKey().matches("[A-Za-z0-9]{1,255}")) {
                throw formatError("Outputs name '" + output.getKey() + "' is non alphanumeric.");
            }
            if (!output.getValue().has("Value")) {
                throw formatError("Every Outputs member must contain a Value object");
            }
        }
    }

    private static AwsServiceException formatError(String detail) {
        return CloudFormationErrors.validation("Template format error: " + detail);
    }
}
