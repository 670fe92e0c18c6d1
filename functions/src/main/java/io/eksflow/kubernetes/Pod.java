package io.eksflow.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;

/**
 * A pod, as a drain sees it.
 *
 * @param boundToNode a DaemonSet's pod or a mirror pod, which a drain leaves in place
 * @param finished it has succeeded or failed, and runs nothing
 * @param terminating it has been told to stop, and may still be running
 */
public record Pod(String namespace, String name, boolean boundToNode, boolean finished, boolean terminating) {
    static Pod from(JsonNode pod) {
        JsonNode metadata = pod.path("metadata");
        return new Pod(
                metadata.path("namespace").asText(),
                metadata.path("name").asText(),
                metadata.path("annotations").has("kubernetes.io/config.mirror")
                        || metadata.path("ownerReferences")
                                .valueStream()
                                .anyMatch(owner -> owner.path("kind").asText().equals("DaemonSet")),
                Set.of("Succeeded", "Failed")
                        .contains(pod.path("status").path("phase").asText()),
                metadata.hasNonNull("deletionTimestamp"));
    }

    public String qualifiedName() {
        return namespace + "/" + name;
    }
}
