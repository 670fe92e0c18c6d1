package io.eksflow.sandbox.iam;

import io.eksflow.sandbox.kernel.AwsErrors;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.iam.model.DeleteConflictException;
import software.amazon.awssdk.services.iam.model.EntityAlreadyExistsException;
import software.amazon.awssdk.services.iam.model.IamException;
import software.amazon.awssdk.services.iam.model.InvalidInputException;
import software.amazon.awssdk.services.iam.model.LimitExceededException;
import software.amazon.awssdk.services.iam.model.MalformedPolicyDocumentException;
import software.amazon.awssdk.services.iam.model.NoSuchEntityException;

/** IAM's errors. */
final class IamErrors {
    private IamErrors() {}

    static AwsServiceException noSuchEntity(String message) {
        return AwsErrors.of(NoSuchEntityException.builder(), 404, "NoSuchEntity", message);
    }

    static AwsServiceException alreadyExists(String message) {
        return AwsErrors.of(EntityAlreadyExistsException.builder(), 409, "EntityAlreadyExists", message);
    }

    static AwsServiceException limit(String message) {
        return AwsErrors.of(LimitExceededException.builder(), 409, "LimitExceeded", message);
    }

    static AwsServiceException deleteConflict(String message) {
        return AwsErrors.of(DeleteConflictException.builder(), 409, "DeleteConflict", message);
    }

    static AwsServiceException malformed(String message) {
        return AwsErrors.of(MalformedPolicyDocumentException.builder(), 400, "MalformedPolicyDocument", message);
    }

    static AwsServiceException invalidInput(String message) {
        return AwsErrors.of(InvalidInputException.builder(), 400, "InvalidInput", message);
    }

    static String requireMatch(String field, String value, String pattern) {
        if (!value.matches(pattern)) {
            throw AwsErrors.of(
                    IamException.builder(),
                    400,
                    "ValidationError",
                    "1 validation error detected: Value '" + value + "' at '" + field
                            + "' failed to satisfy constraint: Member must satisfy regular expression pattern: "
                            + pattern);
        }
        return value;
    }

    static String requireName(String field, String name, int maxLength) {
        return requireMatch(field, name, "[\\w+=,.@-]{1," + maxLength + "}");
    }

    static String requirePath(String path) {
        return requireMatch("path", path, "/|/[!-~]{1,510}/");
    }

    /** A mutable copy of tags that are within IAM's limits. */
    static Map<String, String> requireTags(Map<String, String> tags) {
        if (tags.size() > 50) {
            throw limit("The number of tags has reached the maximum limit.");
        }
        if (tags.keySet().stream()
                        .map(key -> key.toLowerCase(Locale.ROOT))
                        .distinct()
                        .count()
                < tags.size()) {
            throw invalidInput("Duplicate tag keys found. Please note that Tag keys are case insensitive.");
        }
        tags.forEach((key, value) -> {
            requireMatch("tags.member.key", key, "(?!aws:)[\\p{L}\\p{Z}\\p{N}_.:/=+\\-@]{1,128}");
            requireMatch("tags.member.value", value, "[\\p{L}\\p{Z}\\p{N}_.:/=+\\-@]{0,256}");
        });
        return new TreeMap<>(tags);
    }
}
