package io.eksflow.sandbox.cloudformation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What an update would change, worked out without running it. */
final class Preview {
    private enum Changes {
        NO,
        PERHAPS,
        YES
    }

    private final CloudFormation service;
    private final Stack stack;
    private final Stack.Settings wanted;
    private final Template template;
    private final JsonNode current;
    private final Evaluation evaluation;
    private final Map<String, Difference> differences = new LinkedHashMap<>();

    Preview(CloudFormation service, Stack stack, Stack.Settings wanted) {
        this.service = service;
        this.stack = stack;
        this.wanted = wanted;
        template = service.parse(wanted.templateBody());
        current = Template.read(stack.settings.templateBody());
        evaluation = new Evaluation(service, stack, template);
        template.inDependencyOrder()
                .forEach(id -> compare(id).ifPresent(difference -> differences.put(id, difference)));
        stack.resources.values().stream()
                .filter(resource -> !template.resources().containsKey(resource.logicalId))
                .forEach(resource -> differences.put(
                        resource.logicalId,
                        new Difference(
                                "Remove", resource.logicalId, resource.type, resource.physicalId, null, List.of())));
    }

    List<Difference> differences() {
        return List.copyOf(differences.values());
    }

    /** A new description, top-level metadata or DependsOn is no update. */
    boolean isEmpty() {
        return differences.isEmpty()
                && wanted.tags().equals(stack.settings.tags())
                && Evaluation.same(current.path("Outputs"), template.json().path("Outputs"));
    }

    private Optional<Difference> compare(String id) {
        var definition = template.resource(id);
        var resource = stack.resources.get(id);
        if (resource == null) {
            return Optional.of(new Difference("Add", id, definition.type(), null, null, List.of()));
        }
        if (!resource.type.equals(definition.type())) {
            throw CloudFormationErrors.validation(
                    "Update of resource type is not permitted. The new template modifies resource type of the following resources: ["
                            + id + "]");
        }
        var type = service.provider(resource.type).type();
        var scope = new ArrayList<String>();
        if (changes(resource, type.properties().stream().filter(name -> !name.equals("Tags"))) != Changes.NO) {
            scope.add("Properties");
        }
        if (changes(resource, Stream.of("Tags")) != Changes.NO
                || (type.takesStackTags() && !wanted.tags().equals(resource.stackTags))) {
            scope.add("Tags");
        }
        Stream.of("Metadata", "DeletionPolicy", "UpdateReplacePolicy")
                .filter(field -> !Evaluation.same(
                        current.path("Resources").path(id).path(field),
                        definition.definition().path(field)))
                .forEach(scope::add);
        var replacement =
                switch (changes(resource, type.createOnly().stream())) {
                    case NO -> "False";
                    case PERHAPS -> "Conditional";
                    case YES -> "True";
                };
        return scope.isEmpty()
                ? Optional.empty()
                : Optional.of(new Difference("Modify", id, resource.type, resource.physicalId, replacement, scope));
    }

    private Changes changes(StackResource resource, Stream<String> paths) {
        return paths.map(path -> changesAt(resource, path))
                .max(Comparator.naturalOrder())
                .orElse(Changes.NO);
    }

    private Changes changesAt(StackResource resource, String path) {
        var node = Evaluation.at(template.resource(resource.logicalId).properties(), path);
        var throughReferences = Reference.in(node).stream()
                .map(this::changesThrough)
                .max(Comparator.naturalOrder())
                .orElse(Changes.NO);
        if (throughReferences == Changes.YES) {
            return Changes.YES;
        }
        try {
            return Evaluation.same(evaluation.resolve(node), Evaluation.at(resource.properties, path))
                    ? throughReferences
                    : Changes.YES;
        } catch (InvalidProperties e) {
            return Changes.YES; // The update itself will report it.
        }
    }

    /** Any attribute of a modified resource may change, for all that CloudFormation knows beforehand. */
    private Changes changesThrough(Reference reference) {
        var target = differences.get(reference.logicalId());
        if (target == null) {
            return Changes.NO;
        }
        if (target.action().equals("Add") || "True".equals(target.replacement())) {
            return Changes.YES;
        }
        return reference.attribute() != null || "Conditional".equals(target.replacement())
                ? Changes.PERHAPS
                : Changes.NO;
    }
}
