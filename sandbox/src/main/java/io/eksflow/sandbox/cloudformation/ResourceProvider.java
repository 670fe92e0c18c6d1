package io.eksflow.sandbox.cloudformation;

/**
 * Creates, updates and deletes one resource type for stacks.
 *
 * <p>Each of the three verbs must end its {@link Operation}, at once or later. Throwing an {@code
 * AwsServiceException} or {@link InvalidProperties} fails it.
 */
public interface ResourceProvider {
    ResourceType type();

    void create(Operation operation);

    /** Called only when no create-only property differs; the stack's tags may be all that changed. */
    void update(Operation operation);

    /** Also called after a failed create that had reported a physical ID. */
    void delete(Operation operation);
}
