package io.eksflow.identity;

import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import java.time.Duration;
import java.util.List;

/** Deletes the OIDC providers that we made for a cluster. */
public final class RemoveOidcProvider implements Step<RemoveOidcProvider.Removal> {
    record Removal(List<String> arns) {}

    private final Platform platform;

    public RemoveOidcProvider(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<Removal> workType() {
        return Removal.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(5);
    }

    @Override
    public Progress advance(Removal work, StepContext context) {
        var providers = new OidcProviders(platform);
        work.arns().stream()
                .filter(arn -> providers.isOurs(arn, context.cluster()))
                .forEach(providers::delete);
        return Progress.done();
    }
}
