package io.eksflow.nodegroup;

import io.eksflow.machine.NodeLabels;
import io.eksflow.kubernetes.Kubernetes;
import io.eksflow.kubernetes.Node;
import io.eksflow.kubernetes.Pod;
import io.eksflow.runtime.Platform;
import io.eksflow.stack.Tags;
import io.eksflow.survey.Clusters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A self-managed group's nodes in Kubernetes, by instance. */
final class Nodes {
    private static final int PODS_NAMED = 5;

    private final Kubernetes kubernetes;
    private final Map<String, Node> byInstance = new TreeMap<>();

    Nodes(Platform platform, String cluster, String group) {
        kubernetes = Kubernetes.connect(platform, new Clusters(platform).require(cluster));
        for (Node node : kubernetes.nodes(Tags.NODEGROUP_NAME + "=" + NodeLabels.valueFor(group))) {
            if (node.instanceId() != null) {
                byInstance.put(node.instanceId(), node);
            }
        }
    }

    List<String> instances() {
        return List.copyOf(byInstance.keySet());
    }

    boolean isReady(String instance) {
        return nodeOf(instance).filter(Node::ready).isPresent();
    }

    boolean isCordoned(String instance) {
        return nodeOf(instance).filter(Node::unschedulable).isPresent();
    }

    void setCordoned(String instance, boolean cordoned) {
        nodeOf(instance)
                .filter(node -> node.unschedulable() != cordoned)
                .ifPresent(node -> kubernetes.setUnschedulable(node, cordoned));
    }

    /** Asks each pod to leave, within its disruption budget, and answers with those that are still there. */
    List<String> evictPods(String instance) {
        List<String> remaining = new ArrayList<>();
        nodeOf(instance).ifPresent(node -> {
            for (Pod pod : kubernetes.podsOn(node)) {
                // On a node that is not Ready, nothing is left to confirm that a pod has stopped.
                if (pod.boundToNode() || pod.finished() || (pod.terminating() && !node.ready())) {
                    continue;
                }
                boolean blocked = !pod.terminating() && !kubernetes.evict(pod);
                remaining.add(pod.qualifiedName() + (blocked ? " (held by a disruption budget)" : ""));
            }
        });
        return remaining;
    }

    static String describe(List<String> pods) {
        return String.join(", ", pods.subList(0, Math.min(PODS_NAMED, pods.size())))
                + (pods.size() > PODS_NAMED ? " and " + (pods.size() - PODS_NAMED) + " more" : "");
    }

    private Optional<Node> nodeOf(String instance) {
        return Optional.ofNullable(byInstance.get(instance));
    }
}
