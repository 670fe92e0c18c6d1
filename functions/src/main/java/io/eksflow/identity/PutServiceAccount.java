package io.eksflow.identity;

import io.eksflow.kubernetes.Kubernetes;
import io.eksflow.kubernetes.Metadata;
import io.eksflow.kubernetes.ServiceAccounts;
import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import io.eksflow.survey.Clusters;
import java.time.Duration;
import java.util.function.Function;

/** Creates a ServiceAccount, or merges into the metadata of one that exists. */
public final class PutServiceAccount implements Step<AccountObject> {
    private final Platform platform;

    public PutServiceAccount(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<AccountObject> workType() {
        return AccountObject.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(10);
    }

    @Override
    public Progress advance(AccountObject wanted, StepContext context) {
        ServiceAccounts accounts = Kubernetes.connect(platform, new Clusters(platform).require(context.cluster()))
                .serviceAccounts();
        Function<RoleSource, String> arnOf = role -> role.resolve(platform);
        ServiceAccounts.Live live =
                accounts.find(wanted.namespace(), wanted.name()).orElse(null);
        if (live == null) {
            accounts.create(wanted.namespace(), wanted.name(), wanted.forCreation(context.cluster(), arnOf));
        } else {
            Metadata merged = wanted.mergedInto(live.metadata(), arnOf);
            if (!AccountObject.differences(live.metadata(), merged).isEmpty()) {
                accounts.update(live, merged);
            }
        }
        return Progress.done();
    }
}
