package io.eksflow.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.eksflow.runtime.Json;
import io.eksflow.runtime.StepFailed;
import io.eksflow.runtime.TryAgain;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** JSON over HTTPS to one API server. */
final class RestClient {
    static final int NOT_FOUND = 404;
    static final int CONFLICT = 409;
    static final int TOO_MANY_REQUESTS = 429;
    private static final int UNAUTHORIZED = 401;
    private static final int FORBIDDEN = 403;
    private static final String PAGE_SIZE = "500";
    private static final int LONGEST_MESSAGE = 500;

    record Reply(String request, int status, String body) {
        boolean succeeded() {
            return status / 100 == 2;
        }

        /** A new access entry takes some seconds to work, so a refusal of our identity is worth another try. */
        Reply requireSuccess() {
            if (succeeded()) {
                return this;
            }
            String failure = "Kubernetes answered %d to %s: %s".formatted(status, request, message());
            boolean passing = status >= 500
                    || Set.of(UNAUTHORIZED, FORBIDDEN, CONFLICT, TOO_MANY_REQUESTS)
                            .contains(status);
            throw passing ? new TryAgain(failure) : new StepFailed(failure);
        }

        ObjectNode object() {
            return Json.read(requireSuccess().body(), ObjectNode.class);
        }

        String message() {
            String message;
            try {
                message = Json.read(body, JsonNode.class).path("message").asText(body);
            } catch (IllegalArgumentException notAStatusObject) {
                message = body;
            }
            return message.substring(0, Math.min(message.length(), LONGEST_MESSAGE))
                    .strip();
        }
    }

    private final SdkHttpClient http;
    private final URI endpoint;
    private final String token;

    RestClient(SdkHttpClient http, URI endpoint, String token) {
        this.http = http;
        this.endpoint = endpoint;
        this.token = token;
    }

    /** A path in the core API group. */
    static String path(String... segments) {
        return Stream.of(segments).map(SdkHttpUtils::urlEncode).collect(Collectors.joining("/", "/api/v1/", ""));
    }

    Optional<ObjectNode> get(String path) {
        Reply reply = send(SdkHttpMethod.GET, path, Map.of(), null);
        return reply.status() == NOT_FOUND ? Optional.empty() : Optional.of(reply.object());
    }

    /** Keeps only what {@code reader} makes of each object, since a large cluster's lists run to many megabytes. */
    <T> List<T> list(String path, Map<String, String> selectors, Function<JsonNode, T> reader) {
        List<T> items = new ArrayList<>();
        Map<String, String> query = new TreeMap<>(selectors);
        query.put("limit", PAGE_SIZE);
        while (true) {
            ObjectNode page = send(SdkHttpMethod.GET, path, query, null).object();
            page.path("items").forEach(item -> items.add(reader.apply(item)));
            String next = page.path("metadata").path("continue").asText("");
            if (next.isEmpty()) {
                return items;
            }
            query.put("continue", next);
        }
    }

    Reply post(String path, JsonNode object) {
        return send(SdkHttpMethod.POST, path, Map.of(), object);
    }

    /** The object's {@code resourceVersion} makes this a conflict if someone else has written since it was read. */
    Reply put(String path, JsonNode object) {
        return send(SdkHttpMethod.PUT, path, Map.of(), object);
    }

    Reply delete(String path, JsonNode options) {
        return send(SdkHttpMethod.DELETE, path, Map.of(), options);
    }

    private Reply send(SdkHttpMethod method, String path, Map<String, String> query, @Nullable JsonNode body) {
        SdkHttpRequest.Builder request = SdkHttpRequest.builder()
                .method(method)
                .uri(endpoint)
                .encodedPath(path)
                .putHeader("Authorization", "Bearer " + token)
                .putHeader("Accept", "application/json")
                .putHeader("User-Agent", "eksflow");
        query.forEach(request::putRawQueryParameter);
        HttpExecuteRequest.Builder call = HttpExecuteRequest.builder();
        if (body != null) {
            byte[] bytes = Json.bytes(body);
            request.putHeader("Content-Type", "application/json")
                    .putHeader("Content-Length", String.valueOf(bytes.length));
            call.contentStreamProvider(() -> new ByteArrayInputStream(bytes));
        }
        try {
            HttpExecuteResponse response =
                    http.prepareRequest(call.request(request.build()).build()).call();
            return new Reply(method + " " + path, response.httpResponse().statusCode(), bodyOf(response));
        } catch (IOException | UncheckedIOException e) {
            throw new TryAgain(
                    "the Kubernetes API at %s could not be reached: %s".formatted(endpoint, e.getMessage()), e);
        }
    }

    private static String bodyOf(HttpExecuteResponse response) throws IOException {
        if (response.responseBody().isEmpty()) {
            return "";
        }
        try (InputStream body = response.responseBody().get()) {
            return new String(body.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
