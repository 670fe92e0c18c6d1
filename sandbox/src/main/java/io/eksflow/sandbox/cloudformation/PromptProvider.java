package io.eksflow.sandbox.cloudformation;

import java.util.function.Consumer;

/** A provider whose service acts at once, after which the operation just takes its usual time. */
public record PromptProvider(
        ResourceType type, Consumer<Operation> onCreate, Consumer<Operation> onUpdate, Consumer<Operation> onDelete)
        implements ResourceProvider {

    @Override
    public void create(Operation operation) {
        onCreate.accept(operation);
        operation.succeedInUsualTime();
    }

    @Override
    public void update(Operation operation) {
        onUpdate.accept(operation);
        operation.succeedInUsualTime();
    }

    @Override
    public void delete(Operation operation) {
        onDelete.accept(operation);
        operation.succeedInUsualTime();
    }
}
