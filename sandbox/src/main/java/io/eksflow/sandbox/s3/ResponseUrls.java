package io.eksflow.sandbox.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.eksflow.sandbox.kernel.AccountIdentity;
import io.eksflow.sandbox.kernel.Calls;
import io.eksflow.sandbox.kernel.Kernel;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;

/** The presigned URLs to which a custom resource sends its answer. Nothing here touches a network. */
public final class ResponseUrls {
    /** The action under which uploads appear in the call log and can be given faults. It needs no permission. */
    public static final String ACTION = "response:Put";

    private static final Duration LIFE = Duration.ofHours(2);

    /** One upload. CloudFormation heeds only the first, and only up to 4,096 bytes. */
    public record Response(Instant at, String body) {}

    private record Issued(Instant expiry, List<Response> responses) {}

    private final Kernel kernel;
    private final Map<String, Issued> issued = new HashMap<>();

    public ResponseUrls(Kernel kernel) {
        this.kernel = kernel;
    }

    public String issue(String stackId, String logicalId, String requestId) {
        AccountIdentity identity = kernel.identity();
        String url =
                "https://cloudformation-custom-resource-response-%s.s3.%s.%s/%s?X-Amz-Algorithm=AWS4-HMAC-SHA256&X-Amz-Credential=%s%%2Fs3%%2Faws4_request&X-Amz-SignedHeaders=host&X-Amz-Expires=%d&X-Amz-Signature=%s"
                        .formatted(
                                identity.region().replace("-", ""),
                                identity.region(),
                                identity.dnsSuffix(),
                                URLEncoder.encode(stackId + "|" + logicalId + "|" + requestId, UTF_8)
                                        .replace("%2F", "/"),
                                kernel.ids().upper(20),
                                LIFE.toSeconds(),
                                kernel.ids().hex(64));
        issued.put(signedPart(URI.create(url)), new Issued(kernel.now().plus(LIFE), new ArrayList<>()));
        return url;
    }

    public List<Response> responses(String url) {
        return List.copyOf(
                requireNonNull(issued.get(signedPart(URI.create(url))), url).responses());
    }

    public SdkHttpClient client(Calls calls) {
        return new SdkHttpClient() {
            @Override
            public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
                return new ExecutableHttpRequest() {
                    @Override
                    public HttpExecuteResponse call() throws IOException {
                        return HttpExecuteResponse.builder()
                                .response(SdkHttpResponse.builder()
                                        .statusCode(send(calls, request))
                                        .build())
                                .responseBody(AbortableInputStream.createEmpty())
                                .build();
                    }

                    @Override
                    public void abort() {}
                };
            }

            @Override
            public void close() {}
        };
    }

    /** A signature covers the query in sorted order, so the order in which it is sent is free. */
    private static String signedPart(URI url) {
        List<String> query = Stream.of(String.valueOf(url.getRawQuery()).split("&", -1))
                .sorted()
                .toList();
        return url.getScheme() + "://" + url.getAuthority() + url.getRawPath() + query;
    }

    private int send(Calls calls, HttpExecuteRequest request) throws IOException {
        byte[] body = request.contentStreamProvider().isPresent()
                ? request.contentStreamProvider().get().newStream().readAllBytes()
                : new byte[0];
        try {
            return calls.withoutRetries()
                    .write(ACTION, request.httpRequest(), () -> receive(request.httpRequest(), body));
        } catch (AwsServiceException e) {
            return e.isThrottlingException() ? 503 : e.statusCode();
        } catch (SdkClientException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private int receive(SdkHttpRequest request, byte[] body) {
        Issued target = issued.get(signedPart(request.getUri()));
        // Older URLs sign an empty content type, so any other breaks their signature.
        boolean signed = request.method() == SdkHttpMethod.PUT
                && request.firstMatchingHeader("Content-Type").orElse("").isEmpty();
        if (target == null || !signed || kernel.now().isAfter(target.expiry())) {
            return 403;
        }
        if (!request.firstMatchingHeader("Content-Length").orElse("").equals(String.valueOf(body.length))) {
            return 411;
        }
        target.responses().add(new Response(kernel.now(), new String(body, UTF_8)));
        return 200;
    }
}
