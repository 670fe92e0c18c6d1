package io.eksflow.sandbox.cloudformation;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.cloudformation.model.ChangeSetStatus;
import software.amazon.awssdk.services.cloudformation.model.ExecutionStatus;

/** A proposed create or update of a stack. */
public final class ChangeSet {
    public String id = "";
    public String name = "";
    public @Nullable String description;
    public @Nullable String token;
    public Instant createdAt = Instant.EPOCH;
    public ChangeSetStatus status = ChangeSetStatus.CREATE_IN_PROGRESS;
    public @Nullable String statusReason;
    public ExecutionStatus execution = ExecutionStatus.UNAVAILABLE;
    public Stack.Settings settings = new Stack.Settings("{}", Map.of(), List.of());
    public @Nullable String roleArn;
    public List<Difference> changes = List.of();
}
