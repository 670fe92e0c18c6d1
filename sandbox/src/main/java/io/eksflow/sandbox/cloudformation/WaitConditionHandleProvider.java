package io.eksflow.sandbox.cloudformation;

/** The resource that does nothing, which templates use to hold a logical ID. */
final class WaitConditionHandleProvider implements ResourceProvider {
    static final String TYPE = "AWS::CloudFormation::WaitConditionHandle";

    @Override
    public ResourceType type() {
        return ResourceType.named(TYPE);
    }

    @Override
    public void create(Operation operation) {
        operation.created("https://cloudformation-waitcondition.invalid/" + operation.generatedName(255));
        operation.succeed();
    }

    @Override
    public void update(Operation operation) {
        operation.succeed();
    }

    @Override
    public void delete(Operation operation) {
        operation.succeed();
    }
}
