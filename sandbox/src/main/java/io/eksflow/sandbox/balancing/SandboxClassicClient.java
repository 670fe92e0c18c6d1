package io.eksflow.sandbox.balancing;

import io.eksflow.sandbox.balancing.Balancing.Balancer;
import io.eksflow.sandbox.kernel.AwsErrors;
import io.eksflow.sandbox.kernel.Calls;
import io.eksflow.sandbox.kernel.Kernel;
import java.util.List;
import java.util.TreeMap;
import software.amazon.awssdk.services.elasticloadbalancing.ElasticLoadBalancingClient;
import software.amazon.awssdk.services.elasticloadbalancing.model.DeleteLoadBalancerRequest;
import software.amazon.awssdk.services.elasticloadbalancing.model.DeleteLoadBalancerResponse;
import software.amazon.awssdk.services.elasticloadbalancing.model.DescribeLoadBalancersRequest;
import software.amazon.awssdk.services.elasticloadbalancing.model.DescribeLoadBalancersResponse;
import software.amazon.awssdk.services.elasticloadbalancing.model.DescribeTagsRequest;
import software.amazon.awssdk.services.elasticloadbalancing.model.DescribeTagsResponse;
import software.amazon.awssdk.services.elasticloadbalancing.model.ElasticLoadBalancingException;
import software.amazon.awssdk.services.elasticloadbalancing.model.LoadBalancerDescription;
import software.amazon.awssdk.services.elasticloadbalancing.model.LoadBalancerNotFoundException;
import software.amazon.awssdk.services.elasticloadbalancing.model.Tag;
import software.amazon.awssdk.services.elasticloadbalancing.model.TagDescription;

/** One caller's client for classic load balancers. */
record SandboxClassicClient(Kernel kernel, Balancing balancing, Calls calls) implements ElasticLoadBalancingClient {
    @Override
    public DescribeLoadBalancersResponse describeLoadBalancers(DescribeLoadBalancersRequest request) {
        return calls.read("elasticloadbalancing:DescribeLoadBalancers", request, () -> {
            List<Balancer> balancers = request.loadBalancerNames().isEmpty()
                    ? balancing.balancers(true)
                    : request.loadBalancerNames().stream().map(this::balancer).toList();
            var page = kernel.page(balancers, request.marker(), request.pageSize(), 3);
            return DescribeLoadBalancersResponse.builder()
                    .loadBalancerDescriptions(page.items().stream()
                            .map(balancer -> LoadBalancerDescription.builder()
                                    .loadBalancerName(balancer.name())
                                    .vpcId(balancer.vpcId())
                                    .subnets(balancer.subnets())
                                    .securityGroups(balancer.groups())
                                    .build())
                            .toList())
                    .nextMarker(page.nextToken())
                    .build();
        });
    }

    @Override
    public DescribeTagsResponse describeTags(DescribeTagsRequest request) {
        return calls.read("elasticloadbalancing:DescribeTags", request, () -> {
            if (request.loadBalancerNames().isEmpty()
                    || request.loadBalancerNames().size() > 20) {
                throw AwsErrors.of(
                        ElasticLoadBalancingException.builder(),
                        400,
                        "ValidationError",
                        "loadBalancerNames must hold 1 to 20 names");
            }
            return DescribeTagsResponse.builder()
                    .tagDescriptions(request.loadBalancerNames().stream()
                            .map(this::tagsOf)
                            .toList())
                    .build();
        });
    }

    @Override
    public DeleteLoadBalancerResponse deleteLoadBalancer(DeleteLoadBalancerRequest request) {
        return calls.write("elasticloadbalancing:DeleteLoadBalancer", request, () -> {
            balancing.deleteBalancer(request.loadBalancerName());
            return DeleteLoadBalancerResponse.builder().build();
        });
    }

    @Override
    public String serviceName() {
        return SERVICE_NAME;
    }

    @Override
    public void close() {}

    private TagDescription tagsOf(String name) {
        return TagDescription.builder()
                .loadBalancerName(name)
                .tags(new TreeMap<>(balancer(name).tags())
                        .entrySet().stream()
                                .map(tag -> Tag.builder()
                                        .key(tag.getKey())
                                        .value(tag.getValue())
                                        .build())
                                .toList())
                .build();
    }

    private Balancer balancer(String name) {
        Balancer balancer = balancing.state.balancers.get(name);
        if (balancer == null) {
            throw AwsErrors.of(
                    LoadBalancerNotFoundException.builder(),
                    400,
                    "LoadBalancerNotFound",
                    "There is no ACTIVE Load Balancer named '%s'".formatted(name));
        }
        return balancer;
    }
}
