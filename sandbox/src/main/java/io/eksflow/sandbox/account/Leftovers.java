package io.eksflow.sandbox.account;

import io.eksflow.sandbox.balancing.Balancing.Balancer;
import io.eksflow.sandbox.ec2.NetworkInterface;
import io.eksflow.sandbox.ec2.SecurityGroup;
import io.eksflow.sandbox.ec2.SecurityGroups;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.eks.model.VpcConfigResponse;

/** Makes what Kubernetes controllers put into a cluster's VPC, and leave there when the cluster goes first. */
public record Leftovers(Account account, String cluster) {
    /** A Service's classic balancer, with a security group that the cluster's own admits. */
    public Balancer serviceBalancer(String namespace, String service) {
        String name = "a" + account.kernel().ids().hex(31);
        var tags = Map.of(
                "kubernetes.io/cluster/" + cluster, "owned", "kubernetes.io/service-name", namespace + "/" + service);
        String group = admittedGroup("k8s-elb-" + name, Map.of("kubernetes.io/cluster/" + cluster, "owned"));
        return account.balancing().addBalancer(name, true, vpc().vpcId(), subnets(), List.of(group), tags);
    }

    /** The AWS Load Balancer Controller's balancer, security group and target group for an Ingress. */
    public Balancer ingressBalancer(String namespace, String ingress) {
        String name = "k8s-" + account.kernel().ids().hex(20);
        var tags = Map.of("elbv2.k8s.aws/cluster", cluster, "ingress.k8s.aws/stack", namespace + "/" + ingress);
        Balancer balancer = account.balancing()
                .addBalancer(name, false, vpc().vpcId(), subnets(), List.of(admittedGroup(name, tags)), tags);
        String arn = account.kernel()
                .identity()
                .arn(
                        "elasticloadbalancing",
                        "targetgroup/" + name + "/" + account.kernel().ids().hex(16));
        account.balancing().addTargetGroup(arn, vpc().vpcId(), "ip", List.of(balancer.id()), tags);
        return balancer;
    }

    /** An interface that the CNI made for an instance which has since gone. */
    public NetworkInterface cniInterface() {
        String instance = account.kernel().ids().ec2("i");
        return account.ec2()
                .interfaces()
                .create(
                        subnets().get(0),
                        List.of(vpc().clusterSecurityGroupId()),
                        "aws-K8S-" + instance,
                        null,
                        Map.of(
                                "cluster.k8s.amazonaws.com/name",
                                cluster,
                                "node.k8s.amazonaws.com/instance_id",
                                instance));
    }

    /** Not Kubernetes's at all: a database that somebody put into the cluster's subnets. */
    public NetworkInterface databaseInterface() {
        return account.ec2()
                .interfaces()
                .create(subnets().get(0), List.of(), "RDSNetworkInterface", "amazon-rds", Map.of());
    }

    private String admittedGroup(String name, Map<String, String> tags) {
        SecurityGroups groups = account.ec2().securityGroups();
        String id = groups.create(vpc().vpcId(), name, "Security group for Kubernetes load balancer " + name, tags)
                .id();
        groups.authorize(vpc().clusterSecurityGroupId(), new SecurityGroup.Rule(false, "-1", -1, -1, id, ""));
        return id;
    }

    private List<String> subnets() {
        return vpc().subnetIds().subList(0, 2);
    }

    private VpcConfigResponse vpc() {
        return account.eks().cluster(cluster).resourcesVpcConfig();
    }
}
