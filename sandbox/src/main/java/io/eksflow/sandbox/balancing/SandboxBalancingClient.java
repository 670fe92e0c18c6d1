package io.eksflow.sandbox.balancing;

import static io.eksflow.sandbox.kernel.AwsErrors.onlyFields;

import io.eksflow.sandbox.balancing.Balancing.Balancer;
import io.eksflow.sandbox.balancing.Balancing.Group;
import io.eksflow.sandbox.kernel.AwsErrors;
import io.eksflow.sandbox.kernel.Calls;
import io.eksflow.sandbox.kernel.Kernel;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.elasticloadbalancingv2.ElasticLoadBalancingV2Client;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.DeleteLoadBalancerRequest;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.DeleteLoadBalancerResponse;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.DeleteTargetGroupRequest;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.DeleteTargetGroupResponse;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.DescribeLoadBalancerAttributesRequest;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.DescribeLoadBalancerAttributesResponse;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.DescribeLoadBalancersRequest;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.DescribeLoadBalancersResponse;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.DescribeTagsRequest;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.DescribeTagsResponse;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.DescribeTargetGroupAttributesRequest;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.DescribeTargetGroupAttributesResponse;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.DescribeTargetGroupsRequest;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.DescribeTargetGroupsResponse;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.DescribeTargetHealthRequest;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.DescribeTargetHealthResponse;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.ElasticLoadBalancingV2Exception;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.LoadBalancer;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.LoadBalancerAttribute;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.LoadBalancerNotFoundException;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.LoadBalancerStateEnum;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.LoadBalancerTypeEnum;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.ProtocolEnum;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.Tag;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.TagDescription;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.TargetDescription;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.TargetGroup;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.TargetGroupAttribute;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.TargetHealth;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.TargetHealthDescription;

/** One caller's client for application and network load balancers. */
record SandboxBalancingClient(Kernel kernel, Balancing balancing, Calls calls) implements ElasticLoadBalancingV2Client {
    private static final int PORT = 80;

    @Override
    public DescribeTargetGroupsResponse describeTargetGroups(DescribeTargetGroupsRequest request) {
        onlyFields(request, "TargetGroupArns", "LoadBalancerArn", "Marker", "PageSize");
        return calls.read("elasticloadbalancing:DescribeTargetGroups", request, () -> {
            requireFew(request.targetGroupArns());
            Stream<Group> groups = request.targetGroupArns().isEmpty()
                    ? balancing.state.groups.values().stream()
                    : request.targetGroupArns().stream().map(balancing::group);
            if (request.loadBalancerArn() != null) {
                String balancer = balancer(request.loadBalancerArn()).id();
                groups = groups.filter(group -> group.balancers().contains(balancer));
            }
            var page = kernel.page(
                    groups.map(SandboxBalancingClient::view).toList(),
                    request.marker(),
                    request.pageSize(),
                    request.targetGroupArns().isEmpty() ? 3 : 20);
            return DescribeTargetGroupsResponse.builder()
                    .targetGroups(page.items())
                    .nextMarker(page.nextToken())
                    .build();
        });
    }

    @Override
    public DescribeTargetHealthResponse describeTargetHealth(DescribeTargetHealthRequest request) {
        onlyFields(request, "TargetGroupArn", "Targets");
        return calls.read("elasticloadbalancing:DescribeTargetHealth", request, () -> {
            Map<String, TargetHealth> health = balancing.health(request.targetGroupArn());
            TargetHealth absent =
                    Balancing.verdict("unused", "Target.NotRegistered", "Target is not registered to the target group");
            Stream<String> ids = request.targets().isEmpty()
                    ? health.keySet().stream()
                    : request.targets().stream().map(TargetDescription::id);
            return DescribeTargetHealthResponse.builder()
                    .targetHealthDescriptions(ids.map(id -> TargetHealthDescription.builder()
                                    .target(target -> target.id(id).port(PORT))
                                    .targetHealth(health.getOrDefault(id, absent))
                                    .build())
                            .toList())
                    .build();
        });
    }

    @Override
    public DescribeTargetGroupAttributesResponse describeTargetGroupAttributes(
            DescribeTargetGroupAttributesRequest request) {
        return calls.read(
                "elasticloadbalancing:DescribeTargetGroupAttributes",
                request,
                () -> DescribeTargetGroupAttributesResponse.builder()
                        .attributes(TargetGroupAttribute.builder()
                                .key("deregistration_delay.timeout_seconds")
                                .value(String.valueOf(balancing
                                        .group(request.targetGroupArn())
                                        .deregistrationSeconds()))
                                .build())
                        .build());
    }

    @Override
    public DescribeLoadBalancersResponse describeLoadBalancers(DescribeLoadBalancersRequest request) {
        onlyFields(request, "LoadBalancerArns", "Marker", "PageSize");
        return calls.read("elasticloadbalancing:DescribeLoadBalancers", request, () -> {
            requireFew(request.loadBalancerArns());
            List<Balancer> balancers = request.loadBalancerArns().isEmpty()
                    ? balancing.balancers(false)
                    : request.loadBalancerArns().stream().map(this::balancer).toList();
            var page = kernel.page(balancers, request.marker(), request.pageSize(), 3);
            return DescribeLoadBalancersResponse.builder()
                    .loadBalancers(page.items().stream()
                            .map(balancer -> LoadBalancer.builder()
                                    .loadBalancerArn(balancer.id())
                                    .loadBalancerName(balancer.name())
                                    .vpcId(balancer.vpcId())
                                    .type(LoadBalancerTypeEnum.APPLICATION)
                                    .securityGroups(balancer.groups())
                                    .state(state -> state.code(LoadBalancerStateEnum.ACTIVE))
                                    .build())
                            .toList())
                    .nextMarker(page.nextToken())
                    .build();
        });
    }

    @Override
    public DescribeLoadBalancerAttributesResponse describeLoadBalancerAttributes(
            DescribeLoadBalancerAttributesRequest request) {
        return calls.read("elasticloadbalancing:DescribeLoadBalancerAttributes", request, () -> {
            String arn = balancer(request.loadBalancerArn()).id();
            return DescribeLoadBalancerAttributesResponse.builder()
                    .attributes(LoadBalancerAttribute.builder()
                            .key("deletion_protection.enabled")
                            .value(String.valueOf(balancing.state.deletionProtected.contains(arn)))
                            .build())
                    .build();
        });
    }

    @Override
    public DescribeTagsResponse describeTags(DescribeTagsRequest request) {
        return calls.read("elasticloadbalancing:DescribeTags", request, () -> {
            requireFew(request.resourceArns());
            if (request.resourceArns().isEmpty()) {
                throw invalid("A resource ARN must be specified");
            }
            return DescribeTagsResponse.builder()
                    .tagDescriptions(
                            request.resourceArns().stream().map(this::tagsOf).toList())
                    .build();
        });
    }

    @Override
    public DeleteLoadBalancerResponse deleteLoadBalancer(DeleteLoadBalancerRequest request) {
        return calls.write("elasticloadbalancing:DeleteLoadBalancer", request, () -> {
            balancing.deleteBalancer(request.loadBalancerArn());
            return DeleteLoadBalancerResponse.builder().build();
        });
    }

    @Override
    public DeleteTargetGroupResponse deleteTargetGroup(DeleteTargetGroupRequest request) {
        return calls.write("elasticloadbalancing:DeleteTargetGroup", request, () -> {
            balancing.deleteTargetGroup(request.targetGroupArn());
            return DeleteTargetGroupResponse.builder().build();
        });
    }

    @Override
    public String serviceName() {
        return SERVICE_NAME;
    }

    @Override
    public void close() {}

    private TagDescription tagsOf(String arn) {
        Map<String, String> tags = arn.contains(":targetgroup/")
                ? balancing.group(arn).tags()
                : balancer(arn).tags();
        return TagDescription.builder()
                .resourceArn(arn)
                .tags(new TreeMap<>(tags)
                        .entrySet().stream()
                                .map(tag -> Tag.builder()
                                        .key(tag.getKey())
                                        .value(tag.getValue())
                                        .build())
                                .toList())
                .build();
    }

    private Balancer balancer(String arn) {
        Balancer balancer = balancing.state.balancers.get(arn);
        if (balancer == null) {
            throw AwsErrors.of(
                    LoadBalancerNotFoundException.builder(),
                    400,
                    "LoadBalancerNotFound",
                    "One or more load balancers not found");
        }
        return balancer;
    }

    private static TargetGroup view(Group group) {
        return TargetGroup.builder()
                .targetGroupArn(group.arn())
                .targetGroupName(group.name())
                .vpcId(group.vpcId())
                .targetType(group.targetType())
                .protocol(ProtocolEnum.HTTP)
                .port(PORT)
                .healthCheckEnabled(true)
                .loadBalancerArns(group.balancers())
                .build();
    }

    private static void requireFew(List<String> arns) {
        if (arns.size() > 20) {
            throw invalid("You cannot describe more than '20' resources at a time");
        }
    }

    private static AwsServiceException invalid(String message) {
        return AwsErrors.of(ElasticLoadBalancingV2Exception.builder(), 400, "ValidationError", message);
    }
}
