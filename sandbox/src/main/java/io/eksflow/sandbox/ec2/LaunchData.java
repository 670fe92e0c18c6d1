package io.eksflow.sandbox.ec2;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.sandbox.json.SdkJson;
import java.util.Base64;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import software.amazon.awssdk.services.ec2.model.LaunchTemplateEbsBlockDevice;
import software.amazon.awssdk.services.ec2.model.ResponseLaunchTemplateData;
import software.amazon.awssdk.services.ec2.model.VolumeType;

/** Reads and checks the contents of a launch template version. */
final class LaunchData {
    private static final int MAX_USER_DATA_BYTES = 16_384;
    private static final Set<String> TAGGABLE =
            Set.of("instance", "volume", "network-interface", "spot-instances-request");

    private LaunchData() {}

    static ResponseLaunchTemplateData read(JsonNode data) {
        try {
            return SdkJson.fill(ResponseLaunchTemplateData.builder(), data).build();
        } catch (IllegalArgumentException e) {
            throw Ec2Errors.invalid("LaunchTemplateData: " + e.getMessage());
        }
    }

    static void check(JsonNode json) {
        var data = read(json);
        if (data.userData() != null) {
            checkUserData(data.userData());
        }
        if (!data.securityGroupIds().isEmpty() && !data.networkInterfaces().isEmpty()) {
            throw Ec2Errors.error(
                    "InvalidParameterCombination",
                    "When a network interface is provided, the security groups must be a part of it.");
        }
        data.blockDeviceMappings().stream()
                .flatMap(mapping -> Stream.ofNullable(mapping.ebs()))
                .forEach(LaunchData::checkVolume);
        for (var specification : data.tagSpecifications()) {
            if (!TAGGABLE.contains(specification.resourceTypeAsString())
                    || specification.tags().isEmpty()) {
                throw Ec2Errors.invalid("The tag specification for '" + specification.resourceTypeAsString()
                        + "' needs a taggable resource type and at least one tag");
            }
            Tags.checked(Tags.fromUser(Ec2Views.tagMap(specification.tags())));
        }
    }

    private static void checkUserData(String base64) {
        byte[] decoded;
        try {
            decoded = Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException e) {
            throw Ec2Errors.error("InvalidUserData.Malformed", "Invalid BASE64 encoding of user data.");
        }
        if (decoded.length > MAX_USER_DATA_BYTES) {
            throw Ec2Errors.error("InvalidUserData.Malformed", "User data is limited to 16384 bytes");
        }
    }

    /** EC2 reports these only at launch; failing here is the stricter choice. */
    private static void checkVolume(LaunchTemplateEbsBlockDevice volume) {
        var type = Objects.requireNonNullElse(volume.volumeTypeAsString(), "gp2");
        if (volume.volumeType() == VolumeType.UNKNOWN_TO_SDK_VERSION) {
            throw Ec2Errors.invalid("Invalid volume type: " + type);
        }
        if (volume.iops() != null && !Set.of("gp3", "io1", "io2").contains(type)) {
            throw Ec2Errors.error(
                    "InvalidParameterCombination", "The parameter iops is not supported for " + type + " volumes.");
        }
        if (volume.throughput() != null && !type.equals("gp3")) {
            throw Ec2Errors.error(
                    "InvalidParameterCombination",
                    "The throughput parameter is not supported for " + type + " volumes.");
        }
        if (volume.kmsKeyId() != null && !Boolean.TRUE.equals(volume.encrypted())) {
            throw Ec2Errors.error(
                    "InvalidParameterDependency", "The parameter KmsKeyId requires the parameter Encrypted to be set.");
        }
    }
}
