package io.eksflow.sandbox.logs;

import static io.eksflow.sandbox.kernel.AwsErrors.onlyFields;
import static java.util.Objects.requireNonNullElse;

import io.eksflow.sandbox.kernel.Calls;
import io.eksflow.sandbox.kernel.Kernel;
import software.amazon.awssdk.services.cloudwatchlogs.CloudWatchLogsClient;
import software.amazon.awssdk.services.cloudwatchlogs.model.CreateLogGroupRequest;
import software.amazon.awssdk.services.cloudwatchlogs.model.CreateLogGroupResponse;
import software.amazon.awssdk.services.cloudwatchlogs.model.DeleteRetentionPolicyRequest;
import software.amazon.awssdk.services.cloudwatchlogs.model.DeleteRetentionPolicyResponse;
import software.amazon.awssdk.services.cloudwatchlogs.model.DescribeLogGroupsRequest;
import software.amazon.awssdk.services.cloudwatchlogs.model.DescribeLogGroupsResponse;
import software.amazon.awssdk.services.cloudwatchlogs.model.PutRetentionPolicyRequest;
import software.amazon.awssdk.services.cloudwatchlogs.model.PutRetentionPolicyResponse;

/** One caller's CloudWatch Logs client. */
record SandboxLogsClient(Kernel kernel, Logs logs, Calls calls) implements CloudWatchLogsClient {
    @Override
    public DescribeLogGroupsResponse describeLogGroups(DescribeLogGroupsRequest request) {
        onlyFields(request, "logGroupNamePrefix", "limit", "nextToken");
        return calls.read("logs:DescribeLogGroups", request, () -> {
            String prefix = requireNonNullElse(request.logGroupNamePrefix(), "");
            var matching = logs.groups().stream()
                    .filter(group -> group.logGroupName().startsWith(prefix))
                    .toList();
            var page = kernel.page(matching, request.nextToken(), request.limit(), 3);
            return DescribeLogGroupsResponse.builder()
                    .logGroups(page.items())
                    .nextToken(page.nextToken())
                    .build();
        });
    }

    @Override
    public CreateLogGroupResponse createLogGroup(CreateLogGroupRequest request) {
        onlyFields(request, "logGroupName");
        return calls.write("logs:CreateLogGroup", request, () -> {
            logs.create(request.logGroupName());
            return CreateLogGroupResponse.builder().build();
        });
    }

    @Override
    public PutRetentionPolicyResponse putRetentionPolicy(PutRetentionPolicyRequest request) {
        return calls.write("logs:PutRetentionPolicy", request, () -> {
            logs.retain(request.logGroupName(), requireNonNullElse(request.retentionInDays(), 0));
            return PutRetentionPolicyResponse.builder().build();
        });
    }

    @Override
    public DeleteRetentionPolicyResponse deleteRetentionPolicy(DeleteRetentionPolicyRequest request) {
        return calls.write("logs:DeleteRetentionPolicy", request, () -> {
            logs.retain(request.logGroupName(), null);
            return DeleteRetentionPolicyResponse.builder().build();
        });
    }

    @Override
    public String serviceName() {
        return SERVICE_NAME;
    }

    @Override
    public void close() {}
}
