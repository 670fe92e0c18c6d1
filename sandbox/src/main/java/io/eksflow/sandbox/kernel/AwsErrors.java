package io.eksflow.sandbox.kernel;

import java.util.Arrays;
import java.util.List;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.SdkField;
import software.amazon.awssdk.core.SdkPojo;
import software.amazon.awssdk.core.traits.DefaultValueTrait;
import software.amazon.awssdk.core.util.SdkAutoConstructList;
import software.amazon.awssdk.core.util.SdkAutoConstructMap;
import software.amazon.awssdk.http.SdkHttpResponse;

/** Builds exceptions as the SDK would from a service's reply. */
public final class AwsErrors {
    private AwsErrors() {}

    /** For example {@code of(Ec2Exception.builder(), 400, "InvalidVpcID.NotFound", "...")}. */
    public static AwsServiceException of(AwsServiceException.Builder kind, int status, String code, String message) {
        return kind.awsErrorDetails(AwsErrorDetails.builder()
                        .errorCode(code)
                        .errorMessage(message)
                        .serviceName("Sandbox")
                        .sdkHttpResponse(
                                SdkHttpResponse.builder().statusCode(status).build())
                        .build())
                .message(message)
                .statusCode(status)
                .build();
    }

    /** Throws {@link NotModelled} if the request sets any member but these, named as in the API model. */
    public static void onlyFields(SdkPojo request, String... modelled) {
        List<String> known = Arrays.asList(modelled);
        for (SdkField<?> field : request.sdkFields()) {
            if (!known.contains(field.memberName()) && isSet(field, request)) {
                throw new NotModelled(request.getClass().getSimpleName() + "." + field.memberName());
            }
        }
    }

    private static boolean isSet(SdkField<?> field, SdkPojo request) {
        // The SDK invents a value for an absent idempotency token; the model's toString shows only real ones.
        if (field.getOptionalTrait(DefaultValueTrait.class).isPresent()) {
            return request.toString().contains(field.memberName() + "=");
        }
        Object value = field.getValueOrDefault(request);
        return value != null && !(value instanceof SdkAutoConstructList) && !(value instanceof SdkAutoConstructMap);
    }
}
