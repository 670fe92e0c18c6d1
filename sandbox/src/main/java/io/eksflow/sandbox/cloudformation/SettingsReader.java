package io.eksflow.sandbox.cloudformation;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.cloudformation.model.Tag;

/** Checks the template, tags and capabilities that creates, updates and change sets have in common. */
record SettingsReader(CloudFormation service) {
    private static final int MAX_INLINE_BYTES = 51_200;
    private static final int MAX_STORED_BYTES = 1_000_000;
    private static final int MAX_TAGS = 50;

    /** The text of whichever one source the request names; {@code previous} is set by UsePreviousTemplate. */
    String body(@Nullable String inline, @Nullable String url, @Nullable String previous) {
        if (Stream.of(inline, url, previous).filter(Objects::nonNull).count() != 1) {
            throw CloudFormationErrors.validation(
                    "Specify exactly one of TemplateBody, TemplateURL or UsePreviousTemplate.");
        }
        if (inline != null) {
            return within(
                    MAX_INLINE_BYTES,
                    inline,
                    "1 validation error detected: Value at 'templateBody' failed to satisfy constraint: Member must have length less than or equal to 51200");
        }
        return url == null
                ? Objects.requireNonNull(previous)
                : within(
                        MAX_STORED_BYTES, service.fetchTemplate(url), "Template may not exceed 1000000 bytes in size.");
    }

    Stack.Settings settings(String body, Map<String, String> tags, List<String> capabilities) {
        var iamResources = service.parse(body).resources().values().stream()
                .filter(resource -> resource.type().startsWith("AWS::IAM::"))
                .toList();
        boolean named = iamResources.stream().anyMatch(resource -> {
            var nameProperty = service.provider(resource.type()).type().nameProperty();
            return nameProperty != null && resource.properties().has(nameProperty);
        });
        var needed = named ? "CAPABILITY_NAMED_IAM" : "CAPABILITY_IAM";
        if (!iamResources.isEmpty()
                && !capabilities.contains(needed)
                && !capabilities.contains("CAPABILITY_NAMED_IAM")) {
            throw CloudFormationErrors.needsCapability(needed);
        }
        return new Stack.Settings(body, tags, List.copyOf(capabilities));
    }

    static Map<String, String> tags(List<Tag> tags) {
        if (tags.size() > MAX_TAGS) {
            throw CloudFormationErrors.validation(
                    "1 validation error detected: Value at 'tags' failed to satisfy constraint: Member must have length less than or equal to 50");
        }
        var map = new TreeMap<String, String>();
        for (var tag : tags) {
            var key = CloudFormationErrors.requireMatch("tags.member.key", tag.key(), "(?is)(?!aws:).{1,128}");
            if (map.put(key, CloudFormationErrors.requireMatch("tags.member.value", tag.value(), "(?s).{1,256}"))
                    != null) {
                throw CloudFormationErrors.validation("Duplicate tag key '" + key + "' specified.");
            }
        }
        return map;
    }

    private static String within(int maxBytes, String body, String problem) {
        if (body.getBytes(StandardCharsets.UTF_8).length > maxBytes) {
            throw CloudFormationErrors.validation(problem);
        }
        return body;
    }
}
