package io.eksflow.removal;

import io.eksflow.cluster.SetLogRetention;
import io.eksflow.plan.Change;
import io.eksflow.plan.Findings;
import io.eksflow.plan.Inspector;
import io.eksflow.plan.Lane;
import io.eksflow.runtime.Handlers;
import io.eksflow.runtime.Platform;
import io.eksflow.stack.Stack;
import io.eksflow.stack.Stacks;
import io.eksflow.survey.Clusters;
import io.eksflow.survey.LiveCluster;
import io.eksflow.survey.Survey;
import java.util.List;
import java.util.Optional;

/** Plans the last stages of deleting a cluster, and refuses while something that we did not make stands in the way. */
public final class DeletionInspector implements Inspector {
    private final Platform platform;
    private final Survey survey;

    public DeletionInspector(Platform platform, Survey survey) {
        this.platform = platform;
        this.survey = survey;
    }

    @Override
    public List<String> items() {
        return survey.deletingCluster() ? List.of(survey.clusterName()) : List.of();
    }

    @Override
    public void inspect(String cluster, Findings findings) {
        checkOthersThings(cluster, findings);
        Optional<Stack> stack = survey.clusterStack();
        Optional<Remains> recorded = platform.bucket().get(Remains.keyOf(cluster), Remains.class);
        if (stack.isEmpty() && recorded.isEmpty()) {
            return;
        }
        String vpcId = Optional.ofNullable(survey.cluster())
                .map(LiveCluster::vpcId)
                .or(() -> stack.flatMap(this::vpcOf))
                .or(() -> recorded.map(Remains::vpcId))
                .orElse(null);
        var remains = new Remains(survey.clusterStackName(), vpcId);
        if (vpcId != null) {
            findings.plan(
                    Lane.CLUSTER,
                    cluster,
                    Handlers.REMOVE_LOAD_BALANCERS,
                    "delete load balancers",
                    remains,
                    new LoadBalancers(platform, cluster, vpcId)
                            .find().stream()
                                    .map(found -> Change.delete(found.kind().words, found.id()))
                                    .toArray(Change[]::new));
        }
        if (stack.isPresent()) {
            findings.plan(
                    Lane.CLUSTER,
                    cluster,
                    Handlers.DELETE_CLUSTER_STACK,
                    "delete cluster " + cluster,
                    remains,
                    Change.delete("cluster", cluster));
        }
        findings.plan(Lane.CLUSTER, cluster, Handlers.VERIFY_DELETION, "verify deletion", remains);
    }

    private Optional<String> vpcOf(Stack stack) {
        return stack.output("VPC").or(() -> new Stacks(platform).physicalId(stack.id(), "VPC"));
    }

    private void checkOthersThings(String cluster, Findings findings) {
        new Clusters(platform).describe(cluster).ifPresent(live -> {
            if (Boolean.TRUE.equals(live.deletionProtection())) {
                findings.refuse(
                        "deletionProtection",
                        "cluster " + cluster
                                + " has deletion protection; apply the file with deletionProtection: false first");
            }
            if (live.logging() != null
                    && live.logging().clusterLogging().stream()
                            .anyMatch(setup -> Boolean.TRUE.equals(setup.enabled()))) {
                findings.warn("kept log group " + SetLogRetention.logGroupOf(cluster)
                        + ", so that the cluster's logs outlive it");
            }
        });
        for (Stack stack : survey.stacks()) {
            if (stack.isOurs(cluster)) {
                continue;
            }
            if (stack.nodegroupName().isPresent() && survey.clusterStack().isPresent()) {
                findings.refuse(
                        null,
                        "nodegroup stack " + stack.name()
                                + " was not made by eksflow, and the cluster cannot go while it stands; delete it first");
            } else {
                findings.warn("kept stack " + stack.name() + ", since eksflow did not make it");
            }
        }
        survey.managedNodegroups().stream()
                .filter(name -> survey.nodegroupStack(name).isEmpty())
                .forEach(
                        name -> findings.refuse(
                                null,
                                "nodegroup " + name
                                        + " was not made by eksflow, and EKS deletes no cluster that has one; delete it first"));
    }
}
