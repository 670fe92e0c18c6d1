package io.eksflow.sandbox.eks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.eksflow.sandbox.cloudformation.InvalidProperties;
import io.eksflow.sandbox.cloudformation.Operation;
import io.eksflow.sandbox.cloudformation.Properties;
import io.eksflow.sandbox.json.SdkJson;
import io.eksflow.sandbox.kernel.NotModelled;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import software.amazon.awssdk.core.SdkPojo;

/** What the providers of EKS's resource types share. */
final class StackResources {
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(5);

    private StackResources() {}

    /** Fills a request from the properties, except those that the caller translates itself. */
    static <B extends SdkPojo> B request(B builder, Properties properties, String... except) {
        return SdkJson.fill(builder, without(properties, except), InvalidProperties::new);
    }

    /** Runs {@code then} once {@code ready} holds, first looking after {@code delay}. */
    static void when(Operation operation, Duration delay, BooleanSupplier ready, Runnable then) {
        operation.after(delay, () -> {
            if (ready.getAsBoolean()) {
                then.run();
            } else {
                when(operation, LOOK_AGAIN, ready, then);
            }
        });
    }

    static Map<String, String> tags(Map<String, String> stackTags, Map<String, String> own) {
        Map<String, String> tags = new TreeMap<>(stackTags);
        tags.putAll(own);
        return tags;
    }

    static void retag(Eks eks, String arn, Operation operation, Function<Properties, Map<String, String>> own) {
        eks.tags()
                .change(
                        arn,
                        tags(operation.previousStackTags(), own.apply(operation.previous()))
                                .keySet(),
                        tags(operation.stackTags(), own.apply(operation.properties())));
    }

    /** EKS's own calls change everything else, and how CloudFormation would sequence them is not documented. */
    static void requireOnlyChanged(Operation operation, String... changeable) {
        if (!without(operation.properties(), changeable).equals(without(operation.previous(), changeable))) {
            throw new NotModelled("a stack update of %s that changes more than %s"
                    .formatted(operation.logicalId(), List.of(changeable)));
        }
    }

    private static JsonNode without(Properties properties, String... names) {
        return properties.json().<ObjectNode>deepCopy().remove(List.of(names));
    }
}
