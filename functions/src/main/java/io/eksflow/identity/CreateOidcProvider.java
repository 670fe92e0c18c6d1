package io.eksflow.identity;

import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.AwsErrors;
import io.eksflow.runtime.Platform;
import java.time.Duration;
import software.amazon.awssdk.services.iam.model.OpenIdIdpCommunicationErrorException;

/** Registers the cluster's issuer with IAM. */
public final class CreateOidcProvider implements Step<CreateOidcProvider.Creation> {
    record Creation() {}

    private final Platform platform;

    public CreateOidcProvider(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<Creation> workType() {
        return Creation.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(5);
    }

    @Override
    public Progress advance(Creation work, StepContext context) {
        try {
            new OidcProviders(platform).create(OidcProviders.issuerOf(platform, context.cluster()), context.cluster());
            return Progress.done();
        } catch (OpenIdIdpCommunicationErrorException e) {
            return Progress.waiting("IAM cannot reach the cluster's issuer: " + AwsErrors.messageOf(e));
        }
    }
}
