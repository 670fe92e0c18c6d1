package io.eksflow.sandbox.ec2;

import io.eksflow.sandbox.kernel.AwsErrors;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.ec2.model.Ec2Exception;

/** EC2's errors, which all share one exception class. */
final class Ec2Errors {
    private Ec2Errors() {}

    static AwsServiceException error(String code, String message) {
        return AwsErrors.of(Ec2Exception.builder(), 400, code, message);
    }

    static AwsServiceException invalid(String message) {
        return error("InvalidParameterValue", message);
    }

    static AwsServiceException inUse(String kind, String id) {
        return error("DependencyViolation", "The " + kind + " '" + id + "' has dependencies and cannot be deleted.");
    }

    static AwsServiceException notFound(String id) {
        return switch (id.split("-", 2)[0]) {
            case "vpc" -> notFound("InvalidVpcID", "vpc ID", id);
            case "subnet" -> notFound("InvalidSubnetID", "subnet ID", id);
            case "rtb" -> notFound("InvalidRouteTableID", "routeTable ID", id);
            case "igw" -> notFound("InvalidInternetGatewayID", "internetGateway ID", id);
            case "nat" -> error("NatGatewayNotFound", "The Nat Gateway " + id + " was not found");
            case "eipalloc" -> notFound("InvalidAllocationID", "allocation ID", id);
            case "eipassoc" -> notFound("InvalidAssociationID", "association ID", id);
            case "sg" -> notFound("InvalidGroup", "security group", id);
            case "eni" -> notFound("InvalidNetworkInterfaceID", "networkInterface ID", id);
            case "vpce" -> notFound("InvalidVpcEndpointId", "Vpc Endpoint Id", id);
            case "i" -> notFound("InvalidInstanceID", "instance ID", id);
            case "ami" -> notFound("InvalidAMIID", "image id", "[" + id + "]");
            case "lt" ->
                error(
                        "InvalidLaunchTemplateId.NotFound",
                        "The specified launch template, with template ID " + id + ", does not exist.");
            default -> error("InvalidID", "The ID '" + id + "' is not valid");
        };
    }

    static AwsServiceException notFound(String code, String kind, String id) {
        return error(code + ".NotFound", "The " + kind + " '" + id + "' does not exist");
    }

    static <T> T existing(Map<String, T> table, String id) {
        return Optional.ofNullable(table.get(id)).orElseThrow(() -> notFound(id));
    }
}
