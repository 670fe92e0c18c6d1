package io.eksflow.sandbox.sts;

import io.eksflow.sandbox.iam.Iam;
import io.eksflow.sandbox.kernel.AccountIdentity;
import io.eksflow.sandbox.kernel.AwsErrors;
import io.eksflow.sandbox.kernel.Calls;
import java.time.Duration;
import java.util.Objects;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.model.AssumeRoleRequest;
import software.amazon.awssdk.services.sts.model.AssumeRoleResponse;
import software.amazon.awssdk.services.sts.model.GetCallerIdentityRequest;
import software.amazon.awssdk.services.sts.model.GetCallerIdentityResponse;
import software.amazon.awssdk.services.sts.model.StsException;

final class SandboxStsClient implements StsClient {
    /** Every caller here is a role already, and chained sessions last an hour at most. */
    private static final int MAX_SECONDS = 3600;

    private static final int MIN_SECONDS = 900;

    private final Sts sts;
    private final Iam iam;
    private final AccountIdentity identity;
    private final Calls calls;

    SandboxStsClient(Sts sts, Iam iam, AccountIdentity identity, Calls calls) {
        this.sts = sts;
        this.iam = iam;
        this.identity = identity;
        this.calls = calls;
    }

    @Override
    public GetCallerIdentityResponse getCallerIdentity(GetCallerIdentityRequest request) {
        var caller = calls.caller();
        return calls.read(
                "sts:GetCallerIdentity",
                request,
                () -> GetCallerIdentityResponse.builder()
                        .account(identity.account())
                        .arn(sessionArn(caller.roleArn(), caller.name()))
                        .build());
    }

    @Override
    public AssumeRoleResponse assumeRole(AssumeRoleRequest request) {
        AwsErrors.onlyFields(request, "RoleArn", "RoleSessionName", "DurationSeconds");
        return calls.read("sts:AssumeRole", request, () -> {
            int seconds = Objects.requireNonNullElse(request.durationSeconds(), MAX_SECONDS);
            if (seconds < MIN_SECONDS || seconds > MAX_SECONDS) {
                throw invalid(
                        "The requested DurationSeconds must be from 900 to the 1 hour session limit for roles assumed by role chaining.");
            }
            if (!request.roleSessionName().matches("[\\w+=,.@-]{2,64}")) {
                throw invalid("Value '" + request.roleSessionName()
                        + "' at 'roleSessionName' failed to satisfy constraint: [\\w+=,.@-]{2,64}");
            }
            if (!iam.principalVisible(request.roleArn())) {
                throw AwsErrors.of(
                        StsException.builder(),
                        403,
                        "AccessDenied",
                        "User: " + calls.caller().roleArn()
                                + " is not authorized to perform: sts:AssumeRole on resource: " + request.roleArn());
            }
            var session = sts.start(request.roleArn(), request.roleSessionName(), Duration.ofSeconds(seconds));
            return AssumeRoleResponse.builder()
                    .assumedRoleUser(user -> user.arn(sessionArn(session.roleArn(), session.name())))
                    .credentials(credentials -> credentials
                            .accessKeyId(session.accessKeyId())
                            .secretAccessKey(session.secretAccessKey())
                            .sessionToken(session.sessionToken())
                            .expiration(session.expiresAt()))
                    .build();
        });
    }

    /** A session's ARN loses the role's path. */
    private String sessionArn(String roleArn, String sessionName) {
        return identity.globalArn(
                "sts", "assumed-role" + roleArn.substring(roleArn.lastIndexOf('/')) + "/" + sessionName);
    }

    private static AwsServiceException invalid(String message) {
        return AwsErrors.of(StsException.builder(), 400, "ValidationError", message);
    }

    @Override
    public String serviceName() {
        return SERVICE_NAME;
    }

    @Override
    public void close() {}
}
