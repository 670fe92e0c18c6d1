package io.eksflow.sandbox.ec2;

import io.eksflow.sandbox.cloudformation.Operation;
import io.eksflow.sandbox.cloudformation.ResourceProvider;
import io.eksflow.sandbox.cloudformation.ResourceType;

/** NAT gateways as stack resources. */
record NatGatewayProvider(Ec2 ec2) implements ResourceProvider {
    private static final ResourceType TYPE = ResourceType.named(NatGateways.TYPE)
            .withCreateOnly("SubnetId", "AllocationId")
            .withTags();

    @Override
    public ResourceType type() {
        return TYPE;
    }

    @Override
    public void create(Operation operation) {
        var properties = operation.properties();
        operation.created(ec2.natGateways()
                .create(properties.text("SubnetId"), properties.text("AllocationId"), StackTags.wanted(operation))
                .id());
        operation.after(operation.usualTime(), () -> {
            ec2.natGateways().makeAvailable(operation.physicalId());
            operation.succeed();
        });
    }

    @Override
    public void update(Operation operation) {
        StackTags.update(ec2, operation.physicalId(), operation);
        operation.succeedInUsualTime();
    }

    @Override
    public void delete(Operation operation) {
        ec2.natGateways().delete(operation.physicalId());
        operation.succeedInUsualTime();
    }
}
