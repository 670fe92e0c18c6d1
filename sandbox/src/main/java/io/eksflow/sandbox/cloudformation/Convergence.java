package io.eksflow.sandbox.cloudformation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import software.amazon.awssdk.services.cloudformation.model.ResourceStatus;

/** Creates, updates and replaces resources until they match the stack's settings. It deletes nothing. */
final class Convergence {
    private final StackRun run;
    private final Stack stack;
    private final Template template;
    private final Evaluation evaluation;
    private final Consumer<String> failing;
    private final Walk<String> walk;
    private final List<ResourceRun> started = new ArrayList<>();
    private boolean halted;

    /**
     * Prepares the work.
     *
     * @param failing told the reason at the first failure
     * @param finished told whether all went well, once nothing is running
     */
    Convergence(StackRun run, Consumer<String> failing, Consumer<Boolean> finished) {
        this.run = run;
        this.failing = failing;
        stack = run.stack();
        template = run.service().parse(stack.settings.templateBody());
        evaluation = new Evaluation(run.service(), stack, template);
        walk = new Walk<>(
                template.resources().keySet(), id -> template.resource(id).needs(), this::converge, () -> {
                    unlessHalted(this::publishOutputs);
                    finished.accept(!halted);
                });
    }

    void start() {
        unlessHalted(this::claimImports);
        walk.advance();
    }

    /** Cancels what is running and starts nothing more. */
    void halt() {
        halted = true;
        walk.halt();
        started.forEach(ResourceRun::cancel);
    }

    private void claimImports() {
        var names = evaluation.imports();
        names.forEach(run.service().exports()::value);
        stack.imports.addAll(names);
    }

    private void publishOutputs() {
        var outputs = evaluation.outputs();
        run.service().exports().obstacle(stack, outputs).ifPresentOrElse(this::fail, () -> stack.outputs = outputs);
    }

    /** Trouble with imports and outputs shows in the stack's own event alone: no resource fails. */
    private void unlessHalted(Runnable step) {
        try {
            if (!halted) {
                step.run();
            }
        } catch (InvalidProperties e) {
            fail(String.valueOf(e.getMessage()));
        }
    }

    private void converge(String id, Consumer<Boolean> done) {
        var existing = stack.resources.get(id);
        try {
            var properties = evaluation.resolve(template.resource(id).properties());
            if (existing == null) {
                apply(add(id), Mishaps.Verb.CREATE, properties, done);
            } else {
                change(existing, properties, done);
            }
        } catch (InvalidProperties e) {
            var status = existing == null ? ResourceStatus.CREATE_FAILED : ResourceStatus.UPDATE_FAILED;
            run.status(existing == null ? add(id) : existing, status, e.getMessage());
            resourceFailed(id, existing == null ? Mishaps.Verb.CREATE : Mishaps.Verb.UPDATE);
            done.accept(false);
        }
    }

    private void change(StackResource resource, JsonNode properties, Consumer<Boolean> done) {
        var type = run.service().provider(resource.type).type();
        var definition = template.resource(resource.logicalId);
        if (type.createOnly().stream()
                .anyMatch(path ->
                        !Evaluation.same(Evaluation.at(properties, path), Evaluation.at(resource.properties, path)))) {
            var name = type.nameProperty() == null ? MissingNode.getInstance() : properties.path(type.nameProperty());
            if (name.isValueNode() && name.equals(resource.properties.get(type.nameProperty()))) {
                throw new InvalidProperties(
                        "CloudFormation cannot update a stack when a custom-named resource requires replacing. Rename "
                                + name.asText() + " and update the stack again.");
            }
            run.status(
                    resource,
                    ResourceStatus.UPDATE_IN_PROGRESS,
                    "Requested update requires the creation of a new physical resource; hence creating one.");
            resource.retained = definition.retains("UpdateReplacePolicy");
            stack.discarded.add(resource);
            apply(add(resource.logicalId), Mishaps.Verb.CREATE, properties, done);
            return;
        }
        resource.needs = List.copyOf(definition.needs());
        resource.retained = definition.retains("DeletionPolicy");
        if (!Evaluation.same(properties, resource.properties)
                || (type.takesStackTags() && !resource.stackTags.equals(stack.settings.tags()))) {
            apply(resource, Mishaps.Verb.UPDATE, properties, done);
            return;
        }
        if (resource.status == ResourceStatus.UPDATE_FAILED || resource.status == ResourceStatus.UPDATE_IN_PROGRESS) {
            run.status(resource, ResourceStatus.UPDATE_COMPLETE, null);
        }
        done.accept(true);
    }

    private StackResource add(String id) {
        var definition = template.resource(id);
        var resource = new StackResource();
        resource.logicalId = id;
        resource.type = definition.type();
        resource.needs = List.copyOf(definition.needs());
        resource.retained = definition.retains("DeletionPolicy");
        stack.resources.put(id, resource);
        return resource;
    }

    private void apply(StackResource resource, Mishaps.Verb verb, JsonNode properties, Consumer<Boolean> done) {
        boolean replacing = stack.discarded.stream().anyMatch(old -> old.logicalId.equals(resource.logicalId));
        var shownAs = replacing ? Mishaps.Verb.UPDATE : verb;
        var operation = new ResourceRun(run, resource, verb, shownAs, success -> {
            if (!success) {
                resourceFailed(resource.logicalId, shownAs);
            }
            done.accept(success);
        });
        resource.properties = properties;
        resource.stackTags = stack.settings.tags();
        started.add(operation);
        operation.start();
    }

    private void resourceFailed(String id, Mishaps.Verb verb) {
        fail("The following resource(s) failed to " + verb.name().toLowerCase(Locale.ROOT) + ": [" + id + "]");
    }

    private void fail(String reason) {
        if (!halted) {
            halt();
            failing.accept(reason);
        }
    }
}
