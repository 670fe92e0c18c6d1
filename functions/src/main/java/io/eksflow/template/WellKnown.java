package io.eksflow.template;

import static io.eksflow.template.Statement.allow;
import static io.eksflow.template.Statement.allowIn;

import io.eksflow.config.NodeIam;
import io.eksflow.config.WellKnownPolicies;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The permissions behind {@code wellKnownPolicies} and {@code withAddonPolicies}. */
public enum WellKnown {
    APP_MESH,
    APP_MESH_PREVIEW,
    AUTOSCALER,
    CERT_MANAGER,
    CLOUD_WATCH,
    EBS,
    EFS,
    EFS_CSI_CONTROLLER,
    EXTERNAL_DNS,
    FSX,
    IMAGE_BUILDER,
    LOAD_BALANCER_CONTROLLER,
    X_RAY;

    private static final String EFS_SERVICE = "elasticfilesystem";

    static Set<WellKnown> in(WellKnownPolicies chosen) {
        return matching(policy -> switch (policy) {
            case AUTOSCALER -> chosen.autoScaler();
            case CERT_MANAGER -> chosen.certManager();
            case EBS -> chosen.ebsCSIController();
            case EFS_CSI_CONTROLLER -> chosen.efsCSIController();
            case EXTERNAL_DNS -> chosen.externalDNS();
            case IMAGE_BUILDER -> chosen.imageBuilder();
            case LOAD_BALANCER_CONTROLLER -> chosen.awsLoadBalancerController();
            default -> false;
        });
    }

    static Set<WellKnown> in(NodeIam.AddonPolicies chosen) {
        return matching(policy -> switch (policy) {
            case APP_MESH -> chosen.appMesh();
            case APP_MESH_PREVIEW -> chosen.appMeshPreview();
            case AUTOSCALER -> chosen.autoScaler();
            case CERT_MANAGER -> chosen.certManager();
            case CLOUD_WATCH -> chosen.cloudWatch();
            case EBS -> chosen.ebs();
            case EFS -> chosen.efs();
            case EFS_CSI_CONTROLLER -> false;
            case EXTERNAL_DNS -> chosen.externalDNS();
            case FSX -> chosen.fsx();
            case IMAGE_BUILDER -> chosen.imageBuilder();
            case LOAD_BALANCER_CONTROLLER -> chosen.awsLoadBalancerController();
            case X_RAY -> chosen.xRay();
        });
    }

    private static Set<WellKnown> matching(Predicate<WellKnown> isChosen) {
        return Stream.of(values()).filter(isChosen).collect(Collectors.toCollection(TreeSet::new));
    }

    /** The name of the policy that AWS maintains for this purpose, if that is what is used. */
    Optional<String> awsPolicy() {
        return switch (this) {
            case CLOUD_WATCH -> Optional.of("CloudWatchAgentServerPolicy");
            case EBS -> Optional.of("service-role/AmazonEBSCSIDriverPolicy");
            case IMAGE_BUILDER -> Optional.of("AmazonEC2ContainerRegistryPowerUser");
            default -> Optional.empty();
        };
    }

    /** By logical ID. */
    Map<String, PolicyDocument> inlinePolicies(Partition partition) {
        PolicyDocument changeRecords = PolicyDocument.of(
                allow("route53:ChangeResourceRecordSets").on(partition.arn("route53:::hostedzone/*")));
        return switch (this) {
            case CLOUD_WATCH, EBS, IMAGE_BUILDER -> Map.of();
            case APP_MESH -> Map.of("PolicyAppMesh", appMesh("appmesh"));
            case APP_MESH_PREVIEW -> Map.of("PolicyAppMeshPreview", appMesh("appmesh-preview"));
            case AUTOSCALER -> Map.of("PolicyAutoScaling", autoscaler());
            case CERT_MANAGER ->
                Map.of(
                        "PolicyCertManagerChangeSet",
                        changeRecords,
                        "PolicyCertManagerGetChange",
                        PolicyDocument.of(allow("route53:GetChange").on(partition.arn("route53:::change/*"))),
                        "PolicyCertManagerHostedZones",
                        PolicyDocument.of(allowIn("route53", "ListHostedZonesByName", "ListResourceRecordSets")));
            case EFS ->
                Map.of("PolicyEFS", PolicyDocument.of(allowIn(EFS_SERVICE, "*")), "PolicyEFSEC2", mountTargets());
            case EFS_CSI_CONTROLLER -> Map.of("PolicyEFSCSIController", accessPoints());
            case EXTERNAL_DNS ->
                Map.of(
                        "PolicyExternalDNSChangeSet",
                        changeRecords,
                        "PolicyExternalDNSHostedZones",
                        PolicyDocument.of(allowIn(
                                "route53", "ListHostedZones", "ListResourceRecordSets", "ListTagsForResource")));
            case FSX ->
                Map.of(
                        "PolicyFSX",
                        PolicyDocument.of(allow("fsx:*")),
                        "PolicyServiceLinkRole",
                        PolicyDocument.of(allowIn("iam", "AttachRolePolicy", "CreateServiceLinkedRole", "PutRolePolicy")
                                .on(partition.arn("iam::*:role/aws-service-role/*"))));
            case LOAD_BALANCER_CONTROLLER ->
                Map.of("PolicyAWSLoadBalancerController", LoadBalancerPolicy.in(partition));
            case X_RAY ->
                Map.of(
                        "PolicyXRay",
                        PolicyDocument.of(allowIn(
                                "xray",
                                "GetSamplingRules",
                                "GetSamplingStatisticSummaries",
                                "GetSamplingTargets",
                                "PutTelemetryRecords",
                                "PutTraceSegments")));
        };
    }

    private static PolicyDocument autoscaler() {
        return PolicyDocument.of(allow("eks:DescribeNodegroup")
                .and(
                        "autoscaling",
                        "DescribeAutoScalingGroups",
                        "DescribeAutoScalingInstances",
                        "DescribeLaunchConfigurations",
                        "DescribeScalingActivities",
                        "DescribeTags",
                        "SetDesiredCapacity",
                        "TerminateInstanceInAutoScalingGroup")
                .and(
                        "ec2",
                        "DescribeImages",
                        "DescribeInstanceTypes",
                        "DescribeLaunchTemplateVersions",
                        "GetInstanceTypesFromInstanceRequirements"));
    }

    private static PolicyDocument appMesh(String service) {
        return PolicyDocument.of(allowIn(service, "*")
                .and(
                        "route53",
                        "ChangeResourceRecordSets",
                        "CreateHealthCheck",
                        "DeleteHealthCheck",
                        "GetHealthCheck",
                        "UpdateHealthCheck")
                .and(
                        "servicediscovery",
                        "CreateService",
                        "DeleteService",
                        "DeregisterInstance",
                        "GetInstance",
                        "GetInstancesHealthStatus",
                        "GetOperation",
                        "GetService",
                        "ListInstances",
                        "ListNamespaces",
                        "ListServices",
                        "RegisterInstance",
                        "UpdateInstanceCustomHealthStatus"));
    }

    private static PolicyDocument mountTargets() {
        return PolicyDocument.of(allowIn(
                "ec2",
                "CreateNetworkInterface",
                "DeleteNetworkInterface",
                "DescribeNetworkInterfaceAttribute",
                "DescribeNetworkInterfaces",
                "DescribeSubnets",
                "ModifyNetworkInterfaceAttribute"));
    }

    private static PolicyDocument accessPoints() {
        return PolicyDocument.of(
                allowIn(EFS_SERVICE, "DescribeAccessPoints", "DescribeFileSystems"),
                allowIn(EFS_SERVICE, "CreateAccessPoint", "TagResource")
                        .when("StringLike", "aws:RequestTag/efs.csi.aws.com/cluster", "true"),
                allowIn(EFS_SERVICE, "DeleteAccessPoint")
                        .when("StringLike", "aws:ResourceTag/efs.csi.aws.com/cluster", "true"));
    }
}
