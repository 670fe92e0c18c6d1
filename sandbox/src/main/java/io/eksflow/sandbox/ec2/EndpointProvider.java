package io.eksflow.sandbox.ec2;

import io.eksflow.sandbox.cloudformation.Operation;
import io.eksflow.sandbox.cloudformation.PromptProvider;
import io.eksflow.sandbox.cloudformation.Properties;
import io.eksflow.sandbox.cloudformation.ResourceProvider;
import io.eksflow.sandbox.cloudformation.ResourceType;
import io.eksflow.sandbox.kernel.NotModelled;
import java.util.HashSet;
import java.util.Map;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/** VPC endpoints as stack resources. */
record EndpointProvider(Ec2 ec2) {
    ResourceProvider provider() {
        return new PromptProvider(
                ResourceType.named("AWS::EC2::VPCEndpoint")
                        .withCreateOnly("VpcId", "ServiceName", "VpcEndpointType")
                        .withMutable("RouteTableIds", "SubnetIds", "SecurityGroupIds", "PrivateDnsEnabled")
                        .withTags(),
                this::create,
                this::update,
                this::delete);
    }

    private void create(Operation operation) {
        var properties = operation.properties();
        var endpoint = ec2.endpoints()
                .add(
                        properties.text("VpcId"),
                        ec2.endpoints().shortName(properties.text("ServiceName")),
                        properties
                                .optionalText("VpcEndpointType")
                                .orElse("Gateway")
                                .equals("Gateway"),
                        properties.flag("PrivateDnsEnabled", false),
                        StackTags.wanted(operation));
        operation.created(endpoint.id());
        connect(endpoint, properties);
    }

    private void update(Operation operation) {
        ec2.interfaces().removeAttachedTo(operation.physicalId());
        connect(Ec2Errors.existing(ec2.state.endpoints, operation.physicalId()), operation.properties());
        StackTags.update(ec2, operation.physicalId(), operation);
    }

    private void delete(Operation operation) {
        ec2.interfaces().removeAttachedTo(operation.physicalId());
        ec2.state.endpoints.remove(operation.physicalId());
    }

    private void connect(VpcEndpoint endpoint, Properties properties) {
        if (endpoint.privateDns() != properties.flag("PrivateDnsEnabled", false)) {
            throw new NotModelled("changing an endpoint's PrivateDnsEnabled");
        }
        if (endpoint.gateway()) {
            if (!endpoint.service().equals("s3") || properties.has("SubnetIds") || properties.has("SecurityGroupIds")) {
                throw invalid(
                        "Endpoint type (Gateway) does not match the service, or was given subnets or security groups.");
            }
            properties.texts("RouteTableIds").forEach(ec2.routing()::table);
            ec2.endpoints().route(endpoint, properties.texts("RouteTableIds"));
            return;
        }
        var vpc = ec2.networks().vpc(endpoint.vpcId());
        if (endpoint.privateDns() && !(vpc.dnsSupport() && vpc.dnsHostnames())) {
            throw invalid(
                    "Enabling private DNS requires both enableDnsSupport and enableDnsHostnames VPC attributes set to true for "
                            + vpc.id());
        }
        var zones = new HashSet<String>();
        for (var subnetId : properties.texts("SubnetIds")) {
            var subnet = ec2.networks().subnet(subnetId);
            if (!subnet.vpcId().equals(vpc.id())
                    || !ec2.endpoints().zonesOf(endpoint.service()).contains(subnet.zone())) {
                throw invalid("The VPC endpoint service " + properties.text("ServiceName")
                        + " does not support the availability zone of the subnet: " + subnetId + ".");
            }
            if (!zones.add(subnet.zone())) {
                throw Ec2Errors.error(
                        "DuplicateSubnetsInSameZone",
                        "Found another VPC endpoint subnet in the availability zone of " + subnetId + ".");
            }
            ec2.interfaces()
                    .create(
                            subnetId,
                            properties.texts("SecurityGroupIds"),
                            "vpc_endpoint",
                            "VPC Endpoint Interface " + endpoint.id(),
                            endpoint.id(),
                            Map.of());
        }
    }

    private static AwsServiceException invalid(String message) {
        return Ec2Errors.error("InvalidParameter", message);
    }
}
