package io.eksflow.sandbox.eks;

import io.eksflow.sandbox.kernel.AwsErrors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.eks.model.InvalidParameterException;
import software.amazon.awssdk.services.eks.model.InvalidRequestException;
import software.amazon.awssdk.services.eks.model.ResourceInUseException;
import software.amazon.awssdk.services.eks.model.ResourceLimitExceededException;
import software.amazon.awssdk.services.eks.model.ResourceNotFoundException;

/** EKS's refusals. */
final class EksErrors {
    private EksErrors() {}

    static AwsServiceException invalid(String message) {
        return AwsErrors.of(InvalidParameterException.builder(), 400, "InvalidParameterException", message);
    }

    static AwsServiceException invalidRequest(String message) {
        return AwsErrors.of(InvalidRequestException.builder(), 400, "InvalidRequestException", message);
    }

    static AwsServiceException notFound(String message) {
        return AwsErrors.of(ResourceNotFoundException.builder(), 404, "ResourceNotFoundException", message);
    }

    static AwsServiceException inUse(String message) {
        return AwsErrors.of(ResourceInUseException.builder(), 409, "ResourceInUseException", message);
    }

    static AwsServiceException overLimit(String message) {
        return AwsErrors.of(ResourceLimitExceededException.builder(), 400, "ResourceLimitExceededException", message);
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw invalid(otherwise);
        }
    }

    static <T> T required(@Nullable T value, String field) {
        if (value == null) {
            throw invalid(field + " is required.");
        }
        return value;
    }

    static <T> T found(@Nullable T value, String otherwise) {
        if (value == null) {
            throw notFound(otherwise);
        }
        return value;
    }
}
