package io.eksflow.sandbox.account;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.eksflow.sandbox.ec2.Images;
import io.eksflow.sandbox.kernel.Calls;
import io.eksflow.sandbox.kernel.Kernel;
import io.eksflow.sandbox.kubernetes.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import software.amazon.awssdk.services.eks.EksClient;
import software.amazon.awssdk.services.eks.model.Cluster;

/** An account with one running cluster in its starting VPC, built through CloudFormation as a user's would be. */
public final class TestCluster {
    public static final String NAME = "demo";
    public static final String NODE_ROLE = "arn:aws:iam::111122223333:role/node";
    public static final String CNI_POLICY = "arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy";
    public static final String SUBNET = "subnet-0000000000000000a";

    public final Kernel kernel = new Kernel("us-west-2", 1);
    public final Account account = Account.create(kernel, url -> Optional.empty());
    public final Calls calls = kernel.calls(kernel.admin());
    public final EksClient eks = account.eks(calls);
    public final Set<String> startingObjects;

    public TestCluster() {
        account.iam().seedRole(NODE_ROLE, "ec2.amazonaws.com", CNI_POLICY);
        account.iam().seedInstanceProfile("node", "node");
        startingObjects = account.liveObjects();
        createStack("cluster", """
                "ControlPlane": {"Type": "AWS::EKS::Cluster", "Properties": {
                  "Name": "demo", "Version": "1.34", "RoleArn": "arn:aws:iam::111122223333:role/service",
                  "BootstrapSelfManagedAddons": false, "AccessConfig": {"AuthenticationMode": "API_AND_CONFIG_MAP"},
                  "ResourcesVpcConfig": {"SubnetIds": ["subnet-0000000000000000a", "subnet-0000000000000000b"]}}}
                """);
        drain();
    }

    public TestCluster withAddons(String... names) {
        Stream.of(names)
                .forEach(name -> eks.createAddon(r -> r.clusterName(NAME).addonName(name)));
        return this;
    }

    public TestCluster withNetworking() {
        return withAddons("vpc-cni", "kube-proxy");
    }

    public void createStack(String name, String resources) {
        account.cloudFormation(calls)
                .createStack(r -> r.stackName(name)
                        .capabilitiesWithStrings("CAPABILITY_IAM")
                        .templateBody("{\"Resources\": {" + resources + "}}"));
    }

    public String statusOf(String stack) {
        return account.cloudFormation(calls)
                .describeStacks(r -> r.stackName(stack))
                .stacks()
                .get(0)
                .stackStatusAsString();
    }

    /** Starts the stack "managed", with the nodegroup "web" of two nodes. */
    public void startManagedGroup() {
        createStack("managed", """
                "Group": {"Type": "AWS::EKS::Nodegroup", "Properties": {
                  "ClusterName": "demo", "NodegroupName": "web", "NodeRole": "%s", "Subnets": ["%s"],
                  "ScalingConfig": {"MinSize": 1, "MaxSize": 12, "DesiredSize": 2}}}
                """.formatted(NODE_ROLE, SUBNET));
    }

    /** Starts the stack "own", with the Auto Scaling group "own" of two instances and no access entry. */
    public void startOwnGroup(String subnet, String userData) {
        createStack("own", """
                "Template": {"Type": "AWS::EC2::LaunchTemplate", "Properties": {"LaunchTemplateData": {
                  "ImageId": "%s", "InstanceType": "m5.large", "IamInstanceProfile": {"Name": "node"}, "UserData": "%s"}}},
                "Group": {"Type": "AWS::AutoScaling::AutoScalingGroup", "Properties": {
                  "AutoScalingGroupName": "own", "MinSize": "1", "MaxSize": "12", "DesiredCapacity": "2", "VPCZoneIdentifier": ["%s"],
                  "LaunchTemplate": {"LaunchTemplateId": {"Ref": "Template"}, "Version": "1"}}}
                """.formatted(
                        account.ec2().images().recommended(Images.Variant.AL2023_STANDARD, false, 34),
                        Base64.getEncoder().encodeToString(userData.getBytes(UTF_8)),
                        subnet));
    }

    /** Two Ready self-managed nodes. */
    public TestCluster withOwnNodes() {
        withNetworking().admitNodes();
        startOwnGroup(SUBNET, nodeConfig());
        drain();
        return this;
    }

    public void admitNodes() {
        eks.createAccessEntry(r -> r.clusterName(NAME).principalArn(NODE_ROLE).type("EC2_LINUX"));
    }

    public String nodeConfig() {
        Cluster cluster = account.eks().cluster(NAME);
        return """
                apiVersion: node.eks.aws/v1alpha1
                kind: NodeConfig
                spec:
                  cluster: {name: demo, apiServerEndpoint: "%s", certificateAuthority: "%s", cidr: 172.20.0.0/16}
                  kubelet: {flags: ["--node-labels=pool=own"]}
                """.formatted(cluster.endpoint(), cluster.certificateAuthority().data());
    }

    public long readyNodes() {
        return account.eks().objects(NAME).all(Kind.NODE).stream()
                .filter(node -> node.at("/status/conditions/0/status").asText().equals("True"))
                .count();
    }

    public void pass(int seconds) {
        kernel.timeline().sleep(Duration.ofSeconds(seconds));
    }

    public void drain() {
        kernel.timeline().drain();
    }

    /** Seconds until the condition holds. */
    public long timeUntil(BooleanSupplier condition) {
        Instant start = kernel.now();
        assertThat(kernel.timeline().runUntil(condition))
                .as("the condition comes to hold")
                .isTrue();
        return Duration.between(start, kernel.now()).toSeconds();
    }
}
