package io.eksflow.tests.independent;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Just enough of AWS for one invocation: S3 serves fixed objects and takes any write, and other services deny. */
final class BucketStub {
    private static final Pattern SERVICE = Pattern.compile("api/([^#]+)#");

    private final Map<String, String> objects;
    private final Set<String> services = Collections.synchronizedSet(new LinkedHashSet<>());

    private volatile String firstMethod = "";

    /** With no objects, reads are denied too. */
    BucketStub(Map<String, String> objects) {
        this.objects = objects;
    }

    /** In the order of their first calls. */
    List<String> servicesCalled() {
        return List.copyOf(services);
    }

    String firstMethod() {
        return firstMethod;
    }

    void handle(HttpExchange exchange) throws IOException {
        exchange.getRequestBody().readAllBytes();
        Matcher agent = SERVICE.matcher(exchange.getRequestHeaders().getFirst("User-Agent"));
        String service = agent.find() ? agent.group(1) : "unknown";
        services.add(service);
        if (firstMethod.isEmpty()) {
            firstMethod = exchange.getRequestMethod();
        }
        String key = exchange.getRequestURI().getPath().replaceFirst("^/[^/]*/?", "");
        boolean read = exchange.getRequestMethod().equals("GET");
        if (!service.equals("S3") || (read && objects.isEmpty())) {
            reply(exchange, 403, "");
        } else if (!read) {
            reply(exchange, 200, "");
        } else if (key.isEmpty()) {
            String prefix = URLDecoder.decode(
                    exchange.getRequestURI().getRawQuery().replaceFirst(".*prefix=([^&]*).*", "$1"),
                    StandardCharsets.UTF_8);
            reply(
                    exchange,
                    200,
                    objects.keySet().stream()
                            .filter(listed -> listed.startsWith(prefix))
                            .map(listed -> "<Contents><Key>" + listed + "</Key></Contents>")
                            .collect(Collectors.joining("", "<ListBucketResult>", "</ListBucketResult>")));
        } else if (objects.containsKey(key)) {
            exchange.getResponseHeaders().add("ETag", "\"stub\"");
            reply(exchange, 200, objects.get(key));
        } else {
            reply(exchange, 404, "<Error><Code>NoSuchKey</Code></Error>");
        }
    }

    static void reply(HttpExchange exchange, int status, String body) throws IOException {
        byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
        try (OutputStream output = exchange.getResponseBody()) {
            output.write(bytes);
        }
    }
}
