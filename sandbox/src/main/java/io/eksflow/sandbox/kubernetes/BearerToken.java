package io.eksflow.sandbox.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eksflow.sandbox.kernel.Kernel;
import io.eksflow.sandbox.sts.Sts;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** Checks an EKS bearer token as the authenticator and STS do between them, signature included. */
record BearerToken(Kernel kernel, Sts sts) {
    private static final String PREFIX = "Bearer k8s-aws-v1.";
    private static final Duration VALIDITY = Duration.ofMinutes(15);
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);
    private static final Set<String> PARAMETERS = Set.of(
            "Action",
            "Version",
            "X-Amz-Algorithm",
            "X-Amz-Credential",
            "X-Amz-Date",
            "X-Amz-Expires",
            "X-Amz-Security-Token",
            "X-Amz-SignedHeaders",
            "X-Amz-Signature");

    /** The role that made the token in this Authorization header, if it is good for the cluster now. */
    Optional<String> roleOf(String header, String cluster) {
        if (!header.startsWith(PREFIX) || header.length() > "Bearer ".length() + 4096 || header.endsWith("=")) {
            return Optional.empty();
        }
        try {
            return verify(
                    URI.create(new String(Base64.getUrlDecoder().decode(header.substring(PREFIX.length())), UTF_8)),
                    cluster);
        } catch (IllegalArgumentException | DateTimeParseException malformed) {
            return Optional.empty();
        }
    }

    private Optional<String> verify(URI url, String cluster) {
        SortedMap<String, String> query = new TreeMap<>();
        SdkHttpUtils.uriParams(url).forEach((name, values) -> query.put(name, String.join(",", values)));
        String region = kernel.identity().region();
        String host = "sts." + region + "." + kernel.identity().dnsSuffix();
        if (!"https".equals(url.getScheme())
                || !host.equals(url.getHost())
                || !"/".equals(url.getPath())
                || !query.keySet().equals(PARAMETERS)) {
            return Optional.empty();
        }
        Function<String, String> parameter = name -> query.getOrDefault(name, "");
        String stamp = parameter.apply("X-Amz-Date");
        int expires = Integer.parseInt(parameter.apply("X-Amz-Expires"));
        boolean wellFormed = parameter.apply("Action").equals("GetCallerIdentity")
                && parameter.apply("X-Amz-SignedHeaders").equals("host;x-k8s-aws-id")
                && expires >= 0
                && expires <= 900
                && Duration.between(STAMP.parse(stamp, Instant::from), kernel.now())
                                .abs()
                                .compareTo(VALIDITY)
                        <= 0;
        String scope = stamp.substring(0, 8) + "/" + region + "/sts/aws4_request";
        String signed =
                String.join("\n", "AWS4-HMAC-SHA256", stamp, scope, sha256(canonicalRequest(query, host, cluster)));
        return sts.session(parameter.apply("X-Amz-Credential").replace("/" + scope, ""))
                .filter(session -> wellFormed && session.sessionToken().equals(parameter.apply("X-Amz-Security-Token")))
                .filter(session ->
                        signature(session.secretAccessKey(), scope, signed).equals(parameter.apply("X-Amz-Signature")))
                .map(Sts.Session::roleArn);
    }

    private static String canonicalRequest(SortedMap<String, String> query, String host, String cluster) {
        String parameters = query.entrySet().stream()
                .filter(parameter -> !parameter.getKey().equals("X-Amz-Signature"))
                .map(parameter -> parameter.getKey() + "=" + SdkHttpUtils.urlEncode(parameter.getValue()))
                .collect(Collectors.joining("&"));
        return String.join(
                "\n",
                "GET",
                "/",
                parameters,
                "host:" + host,
                "x-k8s-aws-id:" + cluster,
                "",
                "host;x-k8s-aws-id",
                sha256(""));
    }

    private static String signature(String secret, String scope, String signed) {
        try {
            byte[] key = ("AWS4" + secret).getBytes(UTF_8);
            Mac mac = Mac.getInstance("HmacSHA256");
            for (String part : Stream.concat(Stream.of(scope.split("/", -1)), Stream.of(signed))
                    .toList()) {
                mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
                key = mac.doFinal(part.getBytes(UTF_8));
            }
            return HexFormat.of().formatHex(key);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String sha256(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
