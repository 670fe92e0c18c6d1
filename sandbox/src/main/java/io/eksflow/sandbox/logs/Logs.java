package io.eksflow.sandbox.logs;

import io.eksflow.sandbox.kernel.AwsErrors;
import io.eksflow.sandbox.kernel.Calls;
import io.eksflow.sandbox.kernel.Kernel;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.cloudwatchlogs.CloudWatchLogsClient;
import software.amazon.awssdk.services.cloudwatchlogs.model.InvalidParameterException;
import software.amazon.awssdk.services.cloudwatchlogs.model.LogGroup;
import software.amazon.awssdk.services.cloudwatchlogs.model.ResourceAlreadyExistsException;
import software.amazon.awssdk.services.cloudwatchlogs.model.ResourceNotFoundException;

/** The log groups of an account. */
public final class Logs {
    private static final Set<Integer> RETENTION_DAYS = Set.of(
            1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653);

    /** What is saved. */
    public static final class State {
        final SortedMap<String, LogGroup> groups = new TreeMap<>();
    }

    private final Kernel kernel;
    private final State state;

    public Logs(Kernel kernel, State state) {
        this.kernel = kernel;
        this.state = state;
    }

    public CloudWatchLogsClient client(Calls calls) {
        return new SandboxLogsClient(kernel, this, calls);
    }

    public List<LogGroup> groups() {
        return List.copyOf(state.groups.values());
    }

    /** What a service does when it first delivers a log line. The group outlives whatever wrote to it. */
    public void ensureGroup(String name) {
        String arn = kernel.identity().arn("logs", "log-group:" + name);
        state.groups.putIfAbsent(
                name,
                LogGroup.builder()
                        .logGroupName(name)
                        .arn(arn + ":*")
                        .logGroupArn(arn)
                        .creationTime(kernel.now().toEpochMilli())
                        .build());
    }

    void create(String name) {
        if (state.groups.containsKey(name)) {
            throw AwsErrors.of(
                    ResourceAlreadyExistsException.builder(),
                    400,
                    "ResourceAlreadyExistsException",
                    "The specified log group already exists");
        }
        ensureGroup(name);
    }

    void retain(String name, @Nullable Integer days) {
        LogGroup group = state.groups.get(name);
        if (group == null) {
            throw AwsErrors.of(
                    ResourceNotFoundException.builder(),
                    400,
                    "ResourceNotFoundException",
                    "The specified log group does not exist.");
        }
        if (days != null && !RETENTION_DAYS.contains(days)) {
            throw AwsErrors.of(
                    InvalidParameterException.builder(),
                    400,
                    "InvalidParameterException",
                    "Invalid retention value. Valid values are: " + new TreeSet<>(RETENTION_DAYS));
        }
        state.groups.put(name, group.copy(next -> next.retentionInDays(days)));
    }
}
