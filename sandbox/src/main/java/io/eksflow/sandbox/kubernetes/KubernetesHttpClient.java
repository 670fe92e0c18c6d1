package io.eksflow.sandbox.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.sandbox.kernel.Calls;
import io.eksflow.sandbox.kernel.Kernel;
import io.eksflow.sandbox.sts.Sts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.net.ssl.SSLHandshakeException;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;
import software.amazon.awssdk.utils.IoUtils;

/** One caller's connection to the API servers, trusting one certificate authority. */
public final class KubernetesHttpClient implements SdkHttpClient {
    private final Kernel kernel;
    private final BearerToken tokens;
    private final Function<String, Optional<ControlPlane>> byHost;
    private final Calls calls;
    private final String trustedAuthority;

    /** The authority is base64 of a PEM file, as DescribeCluster gives it. */
    public KubernetesHttpClient(
            Kernel kernel,
            Sts sts,
            Function<String, Optional<ControlPlane>> byHost,
            Calls calls,
            String trustedAuthority) {
        this.kernel = kernel;
        this.tokens = new BearerToken(kernel, sts);
        this.byHost = byHost;
        this.calls = calls.withoutRetries();
        this.trustedAuthority = trustedAuthority;
    }

    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
        return new ExecutableHttpRequest() {
            @Override
            public HttpExecuteResponse call() throws IOException {
                return send(request);
            }

            @Override
            public void abort() {}
        };
    }

    @Override
    public void close() {}

    private HttpExecuteResponse send(HttpExecuteRequest sent) throws IOException {
        SdkHttpRequest http = sent.httpRequest();
        var body = sent.contentStreamProvider();
        var request = ApiRequest.of(
                http, body.isPresent() ? IoUtils.toUtf8String(body.get().newStream()) : "");
        String action = "kubernetes:" + request.verb();
        Supplier<JsonNode> serve = () -> serve(http, request);
        try {
            JsonNode answer =
                    request.writes() ? calls.write(action, request, serve) : calls.read(action, request, serve);
            return response(request.verb().equals("create") ? 201 : 200, answer);
        } catch (AwsServiceException refusal) {
            return response(refusal.isThrottlingException() ? 429 : refusal.statusCode(), Status.body(refusal));
        } catch (SdkClientException broken) {
            throw broken.getCause() instanceof IOException cause ? cause : new IOException(broken);
        }
    }

    private JsonNode serve(SdkHttpRequest http, ApiRequest request) {
        ControlPlane cluster =
                byHost.apply(http.host()).orElseThrow(() -> broken(new UnknownHostException(http.host())));
        if (!cluster.openToTheInternet() || !http.protocol().equals("https")) {
            throw broken(new SocketTimeoutException("Connect timed out"));
        }
        if (!cluster.certificateAuthority().equals(trustedAuthority)) {
            throw broken(new SSLHandshakeException(
                    "PKIX path building failed: unable to find valid certification path to requested target"));
        }
        String role = tokens.roleOf(http.firstMatchingHeader("Authorization").orElse(""), cluster.name())
                .filter(cluster::authenticates)
                .orElseThrow(Status::unauthorized);
        if (!cluster.authorizes(role, request)) {
            throw Status.of(
                    403,
                    "Forbidden",
                    "%s is forbidden: User \"%s\" cannot %s resource \"%1$s\" in API group \"\""
                            .formatted(request.resource(), role, request.verb()));
        }
        if (!request.body().isEmpty()
                && !http.firstMatchingHeader("Content-Type").orElse("").startsWith("application/json")) {
            throw Status.of(415, "UnsupportedMediaType", "the body of the request was in an unknown format");
        }
        return new CoreApi(kernel, cluster.objects()).serve(request);
    }

    private static SdkClientException broken(IOException cause) {
        return SdkClientException.create(cause.toString(), cause);
    }

    private static HttpExecuteResponse response(int status, JsonNode body) {
        return HttpExecuteResponse.builder()
                .response(SdkHttpResponse.builder()
                        .statusCode(status)
                        .putHeader("Content-Type", "application/json")
                        .build())
                .responseBody(AbortableInputStream.create(
                        new ByteArrayInputStream(body.toString().getBytes(UTF_8))))
                .build();
    }
}
