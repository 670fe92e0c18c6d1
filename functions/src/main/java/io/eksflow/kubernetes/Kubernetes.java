package io.eksflow.kubernetes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.eksflow.runtime.Json;
import io.eksflow.runtime.Platform;
import io.eksflow.survey.LiveCluster;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.services.sts.model.Credentials;

/**
 * A cluster's Kubernetes API, for one invocation. A refusal of our identity, a lost race, throttling, a server fault
 * and a broken connection all throw {@link TryAgain}, except as the answer to an eviction.
 */
public final class Kubernetes {
    /** The shortest session that STS gives, and as long as a token lasts. */
    private static final int SESSION_SECONDS = 900;

    private final RestClient rest;

    private Kubernetes(RestClient rest) {
        this.rest = rest;
    }

    /** Acts as the deployment's Kubernetes role, and trusts only the cluster's own certificate authority. */
    public static Kubernetes connect(Platform platform, LiveCluster cluster) {
        Credentials session = platform.aws()
                .sts()
                .assumeRole(r -> r.roleArn(platform.deployment().kubernetesRoleArn())
                        .roleSessionName("eksflow")
                        .durationSeconds(SESSION_SECONDS))
                .credentials();
        String token = BearerToken.of(
                AwsSessionCredentials.create(session.accessKeyId(), session.secretAccessKey(), session.sessionToken()),
                platform.deployment().region(),
                cluster.name(),
                platform.clock());
        String authority =
                new String(Base64.getDecoder().decode(cluster.certificateAuthority()), StandardCharsets.UTF_8);
        return new Kubernetes(
                new RestClient(platform.aws().httpsTrusting(authority), URI.create(cluster.endpoint()), token));
    }

    public ServiceAccounts serviceAccounts() {
        return new ServiceAccounts(rest);
    }

    public List<Node> nodes(String labelSelector) {
        return rest.list(RestClient.path("nodes"), Map.of("labelSelector", labelSelector), Node::from);
    }

    /** Cordons or uncordons a node. One that has gone needs neither. */
    public void setUnschedulable(Node node, boolean unschedulable) {
        String path = RestClient.path("nodes", node.name());
        rest.get(path)
                .filter(live -> Node.from(live).unschedulable() != unschedulable)
                .ifPresent(live -> {
                    live.withObjectProperty("spec").put("unschedulable", unschedulable);
                    RestClient.Reply reply = rest.put(path, live);
                    if (reply.status() != RestClient.NOT_FOUND) {
                        reply.requireSuccess();
                    }
                });
    }

    public List<Pod> podsOn(Node node) {
        return rest.list(RestClient.path("pods"), Map.of("fieldSelector", "spec.nodeName=" + node.name()), Pod::from);
    }

    /**
     * Asks a pod to leave, and answers with the reason if it may not. No refusal throws, because any may last: a pod
     * under two disruption budgets always gets a 500, and an admission webhook chooses its own status.
     */
    public Optional<String> evict(Pod pod) {
        ObjectNode eviction = Json.object().put("apiVersion", "policy/v1").put("kind", "Eviction");
        eviction.putObject("metadata").put("namespace", pod.namespace()).put("name", pod.name());
        RestClient.Reply reply =
                rest.post(RestClient.path("namespaces", pod.namespace(), "pods", pod.name(), "eviction"), eviction);
        return switch (reply.status()) {
            case RestClient.TOO_MANY_REQUESTS -> Optional.of("held by a disruption budget");
            case RestClient.NOT_FOUND -> Optional.empty();
            default ->
                reply.succeeded()
                        ? Optional.empty()
                        : Optional.of("Kubernetes answered %d: %s".formatted(reply.status(), reply.message()));
        };
    }
}
