package io.eksflow.identity;

import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import io.eksflow.stack.StackDeployer;
import java.time.Duration;
import java.util.List;

/** Deploys the role of a service account or association, or the roles of an addon. */
public final class DeployRoleStack implements Step<DeployRoleStack.Roles> {
    record NamedRole(String stackName, PodRole role) {}

    record Roles(List<NamedRole> roles) {}

    private final Platform platform;

    public DeployRoleStack(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<Roles> workType() {
        return Roles.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(20);
    }

    @Override
    public Progress advance(Roles work, StepContext context) {
        return InTurn.advance(
                work.roles(),
                context,
                (named, own) -> new StackDeployer(platform)
                        .deploy(
                                named.stackName(),
                                unused -> named.role()
                                        .stack(
                                                named.stackName(),
                                                context.config(),
                                                OidcProviders.issuerOf(platform, context.cluster()),
                                                platform.deployment()),
                                own));
    }
}
