package io.eksflow.sandbox.kubernetes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.eksflow.sandbox.kernel.AwsErrors;
import io.eksflow.sandbox.kernel.Json;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/** The API server's refusals. They travel as service exceptions so that the call log records them. */
final class Status {
    private Status() {}

    static AwsServiceException of(int code, String reason, String message) {
        return AwsErrors.of(AwsServiceException.builder(), code, reason, message);
    }

    static AwsServiceException notFound(Kind kind, String name) {
        return of(404, "NotFound", "%s \"%s\" not found".formatted(kind.plural, name));
    }

    static AwsServiceException conflict(Kind kind, String name, String why) {
        return of(409, "Conflict", "Operation cannot be fulfilled on %s \"%s\": %s".formatted(kind.plural, name, why));
    }

    static AwsServiceException unauthorized() {
        return of(401, "Unauthorized", "Unauthorized");
    }

    static ObjectNode body(AwsServiceException refusal) {
        return Json.object()
                .put("kind", "Status")
                .put("apiVersion", "v1")
                .put("status", "Failure")
                .put("message", refusal.awsErrorDetails().errorMessage())
                .put("reason", refusal.awsErrorDetails().errorCode())
                .put("code", refusal.statusCode());
    }
}
