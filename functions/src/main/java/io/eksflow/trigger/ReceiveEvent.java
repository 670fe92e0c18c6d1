package io.eksflow.trigger;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.eksflow.request.LenientJson;
import io.eksflow.request.RequestParser;
import io.eksflow.request.Trigger;
import io.eksflow.runtime.AwsErrors;
import io.eksflow.runtime.Handler;
import io.eksflow.runtime.Hashes;
import io.eksflow.runtime.Json;
import io.eksflow.runtime.Platform;
import software.amazon.awssdk.core.exception.SdkException;

/** Starts a run for an event on the deployment's bus. The event's detail is the request, and the run judges it. */
public final class ReceiveEvent implements Handler<LenientJson, String> {
    public static final String DETAIL_TYPE = "Cluster Request";

    private static final int LONGEST_NAME = 80;

    private final Platform platform;

    public ReceiveEvent(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<LenientJson> inputType() {
        return LenientJson.class;
    }

    @Override
    public byte[] invoke(byte[] input) {
        try {
            return Json.bytes(handle(LenientJson.parse(input)));
        } catch (SdkException e) {
            throw AwsErrors.translate(e);
        }
    }

    /** Returns the execution's name. */
    @Override
    public String handle(LenientJson input) {
        JsonNode event = input.tree();
        String id = event.required("id").asText();
        ObjectNode request = RequestParser.enveloped(event.path("detail"));
        request.putIfAbsent("requestId", event.get("id"));
        request.putIfAbsent("requestedAt", event.required("time"));
        request.putIfAbsent(
                "requestedBy",
                Json.tree("an event from %s in account %s"
                        .formatted(
                                event.path("source").asText(),
                                event.path("account").asText())));
        request.set("trigger", Json.tree(new Trigger(null, input.problems())));
        String name = Hashes.safeName("event-" + id, LONGEST_NAME);
        new Executions(platform).submit(name, request);
        platform.log().info(null, name, "received an event");
        return name;
    }
}
