package io.eksflow.sandbox.ec2;

import io.eksflow.sandbox.kernel.AwsErrors;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import software.amazon.awssdk.services.ec2.model.AllocateAddressRequest;
import software.amazon.awssdk.services.ec2.model.AllocateAddressResponse;
import software.amazon.awssdk.services.ec2.model.CreateTagsRequest;
import software.amazon.awssdk.services.ec2.model.CreateTagsResponse;
import software.amazon.awssdk.services.ec2.model.DeleteNetworkInterfaceRequest;
import software.amazon.awssdk.services.ec2.model.DeleteNetworkInterfaceResponse;
import software.amazon.awssdk.services.ec2.model.DeleteSecurityGroupRequest;
import software.amazon.awssdk.services.ec2.model.DeleteSecurityGroupResponse;
import software.amazon.awssdk.services.ec2.model.DeleteTagsRequest;
import software.amazon.awssdk.services.ec2.model.DeleteTagsResponse;
import software.amazon.awssdk.services.ec2.model.DisassociateAddressRequest;
import software.amazon.awssdk.services.ec2.model.DisassociateAddressResponse;
import software.amazon.awssdk.services.ec2.model.ReleaseAddressRequest;
import software.amazon.awssdk.services.ec2.model.ReleaseAddressResponse;
import software.amazon.awssdk.services.ec2.model.RevokeSecurityGroupEgressRequest;
import software.amazon.awssdk.services.ec2.model.RevokeSecurityGroupEgressResponse;
import software.amazon.awssdk.services.ec2.model.RevokeSecurityGroupIngressRequest;
import software.amazon.awssdk.services.ec2.model.RevokeSecurityGroupIngressResponse;

/** Carries out the calls that change EC2. */
record Ec2Writes(Ec2 ec2) {
    AllocateAddressResponse allocate(AllocateAddressRequest request) {
        AwsErrors.onlyFields(request, "Domain", "TagSpecifications");
        if (request.tagSpecifications().stream()
                .anyMatch(specification -> !"elastic-ip".equals(specification.resourceTypeAsString()))) {
            throw Ec2Errors.invalid("Only 'elastic-ip' is a valid taggable resource type for this operation.");
        }
        var tags = request.tagSpecifications().stream()
                .flatMap(specification -> specification.tags().stream())
                .toList();
        var address = ec2.addresses().allocateUnseen(Tags.fromUser(Ec2Views.tagMap(tags)));
        return AllocateAddressResponse.builder()
                .allocationId(address.id())
                .publicIp(address.publicIp())
                .domain("vpc")
                .build();
    }

    ReleaseAddressResponse release(ReleaseAddressRequest request) {
        AwsErrors.onlyFields(request, "AllocationId");
        ec2.addresses().release(request.allocationId());
        return ReleaseAddressResponse.builder().build();
    }

    DisassociateAddressResponse disassociate(DisassociateAddressRequest request) {
        AwsErrors.onlyFields(request, "AssociationId");
        ec2.addresses().disassociate(request.associationId());
        return DisassociateAddressResponse.builder().build();
    }

    CreateTagsResponse createTags(CreateTagsRequest request) {
        AwsErrors.onlyFields(request, "Resources", "Tags");
        requireSome("resourceIdSet", request.resources()).forEach(ec2.tags()::of);
        var tags = Tags.fromUser(Ec2Views.tagMap(requireSome("tagSet", request.tags())));
        request.resources().forEach(id -> ec2.tags().add(id, tags));
        return CreateTagsResponse.builder().build();
    }

    /** Naming no tag deletes them all, and naming a value deletes the tag only if it has that value. */
    DeleteTagsResponse deleteTags(DeleteTagsRequest request) {
        AwsErrors.onlyFields(request, "Resources", "Tags");
        Tags.fromUser(Ec2Views.tagMap(request.tags()));
        Predicate<Map.Entry<String, String>> named = tag -> request.tags().isEmpty()
                || request.tags().stream()
                        .anyMatch(wanted -> wanted.key().equals(tag.getKey())
                                && (wanted.value() == null || wanted.value().equals(tag.getValue())));
        requireSome("resourceIdSet", request.resources()).stream()
                .map(ec2.tags()::of)
                .toList()
                .forEach(tags -> tags.entrySet().removeIf(named.and(tag -> !Tags.reserved(tag.getKey()))));
        return DeleteTagsResponse.builder().build();
    }

    DeleteNetworkInterfaceResponse deleteInterface(DeleteNetworkInterfaceRequest request) {
        AwsErrors.onlyFields(request, "NetworkInterfaceId");
        ec2.interfaces().delete(request.networkInterfaceId());
        return DeleteNetworkInterfaceResponse.builder().build();
    }

    DeleteSecurityGroupResponse deleteGroup(DeleteSecurityGroupRequest request) {
        AwsErrors.onlyFields(request, "GroupId");
        ec2.securityGroups().delete(request.groupId());
        return DeleteSecurityGroupResponse.builder()
                .groupId(request.groupId())
                .returnValue(true)
                .build();
    }

    RevokeSecurityGroupIngressResponse revokeIngress(RevokeSecurityGroupIngressRequest request) {
        AwsErrors.onlyFields(request, "GroupId", "IpPermissions");
        revoke(request.groupId(), Permissions.rules(request.ipPermissions(), false));
        return RevokeSecurityGroupIngressResponse.builder().returnValue(true).build();
    }

    RevokeSecurityGroupEgressResponse revokeEgress(RevokeSecurityGroupEgressRequest request) {
        AwsErrors.onlyFields(request, "GroupId", "IpPermissions");
        revoke(request.groupId(), Permissions.rules(request.ipPermissions(), true));
        return RevokeSecurityGroupEgressResponse.builder().returnValue(true).build();
    }

    private void revoke(String groupId, List<SecurityGroup.Rule> rules) {
        var present = ec2.securityGroups().get(groupId).rules().values();
        if (!requireSome("ipPermissions", rules).stream()
                .allMatch(rule -> present.stream().anyMatch(rule::sameTraffic))) {
            throw Ec2Errors.error(
                    "InvalidPermission.NotFound", "The specified rule does not exist in this security group.");
        }
        rules.forEach(rule -> ec2.securityGroups().revoke(groupId, rule));
    }

    private static <T> List<T> requireSome(String parameter, List<T> values) {
        if (values.isEmpty()) {
            throw Ec2Errors.error("MissingParameter", "The request must contain the parameter " + parameter);
        }
        return values;
    }
}
