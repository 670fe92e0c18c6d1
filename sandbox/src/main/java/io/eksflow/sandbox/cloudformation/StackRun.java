package io.eksflow.sandbox.cloudformation;

import io.eksflow.sandbox.kernel.Kernel;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.cloudformation.model.ResourceStatus;
import software.amazon.awssdk.services.cloudformation.model.StackStatus;

/** One operation on one stack: who acts, and the token stamped on its events. */
record StackRun(
        CloudFormation service,
        Stack stack,
        String principal,
        @Nullable String token) {
    Kernel kernel() {
        return service.kernel;
    }

    void status(StackStatus status, @Nullable String reason) {
        stack.status = status;
        stack.statusReason = reason;
        stack.events.add(
                new Stack.Event(kernel().now(), stack.name, stack.id, Stack.TYPE, status.name(), reason, token));
    }

    void status(StackResource resource, ResourceStatus status, @Nullable String reason) {
        resource.status = status;
        resource.statusReason = reason;
        resource.updatedAt = kernel().now();
        stack.events.add(new Stack.Event(
                kernel().now(),
                resource.logicalId,
                Objects.requireNonNullElse(resource.physicalId, ""),
                resource.type,
                status.name(),
                reason,
                token));
    }

    /** CloudFormation's own overhead is split, so that a poll can meet the statuses at both ends of an operation. */
    void afterOverhead(Runnable step) {
        kernel().timeline().after(kernel().durations().stackOperation().dividedBy(2), step);
    }
}
