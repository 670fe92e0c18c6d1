package io.eksflow.sandbox.ec2;

import io.eksflow.sandbox.cloudformation.Operation;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The tags that a stack gives an EC2 resource: its own, overridden by the resource's. */
final class StackTags {
    private StackTags() {}

    static Map<String, String> wanted(Operation operation) {
        var tags = new TreeMap<>(operation.stackTags());
        tags.putAll(Tags.fromUser(operation.properties().tagList("Tags")));
        return tags;
    }

    /** Tags that others added stay. */
    static void update(Ec2 ec2, String id, Operation operation) {
        var tags = ec2.tags().of(id);
        tags.keySet().removeAll(operation.previousStackTags().keySet());
        tags.keySet().removeAll(operation.previous().tagList("Tags").keySet());
        ec2.tags().add(id, wanted(operation));
    }

    static Consumer<Operation> updater(Ec2 ec2) {
        return operation -> update(ec2, operation.physicalId(), operation);
    }
}
