package io.eksflow.addon;

import io.eksflow.config.ClusterConfig;
import io.eksflow.identity.Networking;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** CoreDNS on a cluster whose pods run on Fargate. */
final class FargateDns {
    private static final String KEY = "computeType";
    private static final String VALUE = "Fargate";
    private static final Pattern GIVEN = Pattern.compile("\\b" + KEY + "[\"']?\\s*:");
    private static final Map<String, String> POD_LABELS =
            Map.of("k8s-app", "kube-dns", "eks.amazonaws.com/component", "coredns");

    private FargateDns() {}

    static boolean isSelected(ClusterConfig config) {
        return config.fargateProfiles().stream()
                .flatMap(profile -> profile.selectors().stream())
                .anyMatch(selector -> matches(selector.namespace(), Networking.NAMESPACE)
                        && selector.labels().entrySet().stream()
                                .allMatch(wanted -> POD_LABELS.entrySet().stream()
                                        .anyMatch(label -> matches(wanted.getKey(), label.getKey())
                                                && matches(wanted.getValue(), label.getValue()))));
    }

    /** The configuration with the setting that lets Fargate take the pods, unless it already says where they run. */
    static String allowedIn(@Nullable String configuration) {
        String text = configuration == null ? "" : configuration.strip();
        if (GIVEN.matcher(text).find()) {
            return Objects.requireNonNull(configuration);
        }
        String pair = "\"%s\": \"%s\"".formatted(KEY, VALUE);
        if (text.isEmpty() || text.matches("\\{\\s*}")) {
            return "{" + pair + "}";
        }
        return text.startsWith("{")
                ? "{" + pair + ", " + text.substring(1)
                : Objects.requireNonNull(configuration).stripIndent().stripTrailing() + "\n" + pair;
    }

    /** Selectors take {@code *} and {@code ?} as wildcards. */
    private static boolean matches(String selector, String text) {
        return text.matches(selector.replaceAll("\\*+", "*")
                .chars()
                .mapToObj(c -> c == '*' ? ".*" : c == '?' ? "." : Pattern.quote(Character.toString(c)))
                .collect(Collectors.joining()));
    }
}
