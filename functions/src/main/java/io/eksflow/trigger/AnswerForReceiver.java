package io.eksflow.trigger;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.run.Poll;
import io.eksflow.runtime.Handler;
import io.eksflow.runtime.Platform;

/** Answers a request that {@link ReceiveResourceRequest} failed on every time. Lambda calls it as that function's failure destination. */
public final class AnswerForReceiver implements Handler<JsonNode, Poll> {
    private final Platform platform;

    public AnswerForReceiver(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<JsonNode> inputType() {
        return JsonNode.class;
    }

    /** Reads nothing from the bucket, which may be what is broken. */
    @Override
    public Poll handle(JsonNode record) {
        Ticket ticket = new ResourceEvent(record.path("requestPayload"))
                .ticket(platform.clock().instant());
        String error = record.at("/responsePayload/errorMessage")
                .asText(record.at("/requestContext/condition").asText());
        var responder = new Responder(platform);
        if (responder.canAnswer(ticket)) {
            responder.send(ticket, Answer.failure("eksflow could not start the request: " + error + ".", null));
        }
        return Poll.DONE;
    }
}
