package io.eksflow.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.eksflow.runtime.Json;
import io.eksflow.runtime.TryAgain;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A cluster's ServiceAccount objects. Each write holds only if the object is still as it was read. */
public final class ServiceAccounts {
    /** The whole object, so that a write gives back every field that it does not mean to change. */
    public record Live(JsonNode object) {
        public String namespace() {
            return object.path("metadata").path("namespace").asText();
        }

        public String name() {
            return object.path("metadata").path("name").asText();
        }

        public String qualifiedName() {
            return namespace() + "/" + name();
        }

        public Metadata metadata() {
            return Metadata.of(object);
        }
    }

    private final RestClient rest;

    ServiceAccounts(RestClient rest) {
        this.rest = rest;
    }

    public Optional<Live> find(String namespace, String name) {
        return rest.get(pathOf(namespace, name)).map(Live::new);
    }

    public List<Live> all() {
        return rest.list(RestClient.path("serviceaccounts"), Map.of(), Live::new);
    }

    /** Creates the namespace too, if it is missing. */
    public void create(String namespace, String name, Metadata metadata) {
        if (rest.get(RestClient.path("namespaces", namespace)).isEmpty()) {
            RestClient.Reply reply = rest.post(RestClient.path("namespaces"), named("Namespace", namespace));
            if (reply.status() != RestClient.CONFLICT) {
                reply.requireSuccess();
            }
        }
        ObjectNode account = named("ServiceAccount", name);
        metadata.writeTo(account);
        rest.post(RestClient.path("namespaces", namespace, "serviceaccounts"), account)
                .requireSuccess();
    }

    public void update(Live live, Metadata metadata) {
        ObjectNode account = live.object().deepCopy();
        metadata.writeTo(account);
        RestClient.Reply reply = rest.put(pathOf(live.namespace(), live.name()), account);
        if (reply.status() == RestClient.NOT_FOUND) {
            throw new TryAgain("ServiceAccount " + live.qualifiedName() + " was deleted while it was being changed");
        }
        reply.requireSuccess();
    }

    public void delete(Live live) {
        ObjectNode options = Json.object().put("apiVersion", "v1").put("kind", "DeleteOptions");
        options.putObject("preconditions")
                .set("uid", live.object().path("metadata").path("uid"));
        RestClient.Reply reply = rest.delete(pathOf(live.namespace(), live.name()), options);
        if (reply.status() != RestClient.NOT_FOUND) {
            reply.requireSuccess();
        }
    }

    private static String pathOf(String namespace, String name) {
        return RestClient.path("namespaces", namespace, "serviceaccounts", name);
    }

    private static ObjectNode named(String kind, String name) {
        ObjectNode object = Json.object().put("apiVersion", "v1").put("kind", kind);
        object.putObject("metadata").put("name", name);
        return object;
    }
}
