package io.eksflow.removal;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tags by which Kubernetes and its controllers mark what they made for one cluster. */
record KubernetesTags(String cluster) {
    /** "shared" under the first key means that the thing is only used by the cluster, so it does not count. */
    boolean prove(Map<String, String> tags) {
        boolean marked = "owned".equals(tags.get("kubernetes.io/cluster/" + cluster))
                || Stream.of(
                                "elbv2.k8s.aws/cluster",
                                "cluster.k8s.amazonaws.com/name",
                                "eks:eks-cluster-name",
                                "aws:eks:cluster-name")
                        .anyMatch(key -> cluster.equals(tags.get(key)));
        // What a stack made is that stack's to delete, even if someone gave it such a tag.
        return marked && !tags.containsKey("aws:cloudformation:stack-id");
    }

    static <T> Map<String, String> asMap(List<T> tags, Function<T, String> key, Function<T, @Nullable String> value) {
        return tags.stream().collect(Collectors.toMap(key, tag -> Objects.requireNonNullElse(value.apply(tag), "")));
    }
}
