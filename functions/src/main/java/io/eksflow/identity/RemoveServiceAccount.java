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

/** Deletes a ServiceAccount that we created. Any other only loses what we added to it. */
public final class RemoveServiceAccount implements Step<RemoveServiceAccount.Removal> {
    record Removal(String namespace, String name) {}

    private final Platform platform;

    public RemoveServiceAccount(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<Removal> workType() {
        return Removal.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(10);
    }

    @Override
    public Progress advance(Removal work, StepContext context) {
        ServiceAccounts accounts = Kubernetes.connect(platform, new Clusters(platform).require(context.cluster()))
                .serviceAccounts();
        accounts.find(work.namespace(), work.name()).ifPresent(live -> {
            Metadata rest = AccountObject.withdrawnFrom(live.metadata());
            if (AccountObject.isOursToDelete(live.metadata(), context.cluster())) {
                accounts.delete(live);
            } else if (!rest.equals(live.metadata())) {
                accounts.update(live, rest);
            }
        });
        return Progress.done();
    }
}
