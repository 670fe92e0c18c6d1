package io.eksflow.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.eksflow.address.AddressBook;
import io.eksflow.config.ClusterConfig;
import io.eksflow.config.ClusterExtras;
import io.eksflow.config.ConfigFile;
import io.eksflow.network.Network;
import io.eksflow.report.Outputs;
import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import io.eksflow.runtime.StepFailed;
import io.eksflow.runtime.TryAgain;
import io.eksflow.stack.Stack;
import io.eksflow.stack.StackDeployer;
import io.eksflow.stack.StackSpec;
import io.eksflow.stack.Stacks;
import io.eksflow.stack.Tags;
import io.eksflow.template.ClusterTemplate;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Creates or updates the stack that holds the VPC and the control plane. */
public final class DeployClusterStack implements Step<DeployClusterStack.ClusterStack> {
    /** @param templateDigest ties the plan's digest to everything that the template holds */
    record ClusterStack(String name, Network network, String version, String templateDigest) {}

    private final Platform platform;

    public DeployClusterStack(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<ClusterStack> workType() {
        return ClusterStack.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(60);
    }

    @Override
    public Progress advance(ClusterStack work, StepContext context) {
        return new StackDeployer(platform)
                .deploy(
                        work.name(),
                        existing -> {
                            ConfigFile file = context.submission().file();
                            Map<String, Outputs.Address> addresses = new AddressBook(platform, file).current();
                            ObjectNode rendered = ClusterTemplate.render(
                                    file.cluster(),
                                    work.network(),
                                    work.version(),
                                    allocationIds(file, addresses, name -> {
                                        throw new TryAgain("EC2 does not show address " + name);
                                    }),
                                    platform.deployment());
                            return new StackSpec(
                                    work.name(),
                                    existing.map(stack -> following(stack, rendered, context))
                                            .orElse(rendered),
                                    existing.map(Stack::tags).orElseGet(() -> tagsOf(file.cluster())));
                        },
                        context);
    }

    static Map<String, String> tagsOf(ClusterConfig config) {
        Map<String, String> tags =
                Tags.forStack(config.name(), config.metadata().tags());
        tags.put(Tags.OIDC_ENABLED, String.valueOf(config.iam().withOIDC()));
        return tags;
    }

    static Map<String, String> allocationIds(
            ConfigFile file, Map<String, Outputs.Address> found, UnaryOperator<String> ifMissing) {
        Map<String, String> ids = new TreeMap<>();
        for (ClusterExtras.Address address : file.extras().addresses()) {
            Outputs.Address live = found.get(address.name());
            ids.put(address.name(), live == null ? ifMissing.apply(address.name()) : live.allocationId());
        }
        return ids;
    }

    private ObjectNode following(Stack stack, ObjectNode rendered, StepContext context) {
        var update = ClusterStackUpdate.of(
                new Stacks(platform).templateOf(stack),
                rendered,
                context.submission().options().prune());
        if (!update.forbidden().isEmpty()) {
            throw new StepFailed(
                    "stack " + stack.name() + " has changed since the plan was made; submit the request again");
        }
        return update.template();
    }
}
