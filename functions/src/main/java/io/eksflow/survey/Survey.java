package io.eksflow.survey;

import io.eksflow.config.ClusterConfig;
import io.eksflow.config.ClusterExtras;
import io.eksflow.config.Scope;
import io.eksflow.network.Network;
import io.eksflow.request.Action;
import io.eksflow.request.Submission;
import io.eksflow.stack.Stack;
import io.eksflow.stack.StackNames;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The request and the account, as far as all inspectors need them. No stack in it is busy, unless this is a plan.
 *
 * @param stacks those tagged with this cluster's name, whoever made them
 * @param takenStackNames other stacks whose names could collide with ours
 * @param clusterStackName of the stack that exists, or that this run will make
 * @param cluster null unless EKS shows it running
 * @param version the Kubernetes version after this run
 * @param managedNodegroups those that EKS has and is not deleting, with a stack or without
 * @param kubernetesReachable whether the functions can use the Kubernetes API once this run has updated the cluster
 * @param network null when the request needs none: a deletion, or one limited to scopes without subnets
 */
public record Survey(
        Submission submission,
        List<Stack> stacks,
        List<String> takenStackNames,
        int stacksInAccount,
        String clusterStackName,
        @Nullable LiveCluster cluster,
        String version,
        List<String> managedNodegroups,
        boolean kubernetesReachable,
        @Nullable Network network) {

    public ClusterConfig config() {
        return submission.file().cluster();
    }

    public ClusterExtras extras() {
        return submission.file().extras();
    }

    public String clusterName() {
        return config().metadata().name();
    }

    /** Whether the request takes in this scope. */
    public boolean covers(Scope scope) {
        return isWhole() || submission.options().only().contains(scope);
    }

    /** Whether the request is without {@code options.only}. */
    public boolean isWhole() {
        return submission.options().only().isEmpty();
    }

    /** A deletion ignores what the file lists, and takes what the account holds of ours in the scopes covered. */
    public boolean deleting() {
        return submission.planOf() == Action.DELETE;
    }

    public boolean deletingCluster() {
        return deleting() && isWhole();
    }

    /** Whether things of ours that the file does not list are to go. */
    public boolean removing() {
        return deleting() || submission.options().prune();
    }

    public boolean creatingCluster() {
        return cluster == null && !deleting() && isWhole();
    }

    public boolean upgrading() {
        return cluster != null && !cluster.version().equals(version);
    }

    /** Whether someone else made the cluster. */
    public boolean guest() {
        return clusterStack().map(stack -> !stack.isOurs(clusterName())).orElse(cluster != null);
    }

    public Optional<Stack> clusterStack() {
        return stacks.stream()
                .filter(stack -> stack.name().equals(clusterStackName))
                .findFirst();
    }

    public Optional<Stack> nodegroupStack(String nodegroup) {
        return stacks.stream()
                .filter(stack -> stack.nodegroupName().filter(nodegroup::equals).isPresent())
                .findFirst();
    }

    public List<Stack> stacksTagged(String key, String value) {
        return stacks.stream()
                .filter(stack -> value.equals(stack.tags().get(key)))
                .toList();
    }

    /**
     * The name for a stack that does not exist yet.
     *
     * @param suffix what follows the cluster's name in eksctl's stack name
     * @param identity tells the item from any other with the same suffix
     * @param sharedInFile whether another item of the file has the same suffix
     */
    public String newStackName(String suffix, String identity, boolean sharedInFile) {
        String name = StackNames.of(clusterName(), suffix);
        boolean taken = sharedInFile
                || takenStackNames.contains(name)
                || stacks.stream().anyMatch(stack -> stack.name().equals(name));
        return taken ? StackNames.disambiguated(clusterName(), suffix, identity) : name;
    }
}
