package io.eksflow.sandbox.eks;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.services.eks.model.AddonInfo;
import software.amazon.awssdk.services.eks.model.AddonPodIdentityConfiguration;
import software.amazon.awssdk.services.eks.model.AddonVersionInfo;
import software.amazon.awssdk.services.eks.model.ClusterVersionInformation;
import software.amazon.awssdk.services.eks.model.Compatibility;
import software.amazon.awssdk.services.eks.model.DescribeAddonConfigurationRequest;
import software.amazon.awssdk.services.eks.model.DescribeAddonConfigurationResponse;
import software.amazon.awssdk.services.eks.model.DescribeAddonVersionsRequest;

/**
 * An addon in the catalogue. The names are real; the version numbers are made up, three for each Kubernetes
 * version and each good for the next one too, with a default that is not the latest.
 *
 * @param deploys whether it has a Deployment, and so is healthy only once its pods have somewhere to run
 * @param serviceAccount the account that needs {@code policy}; empty when it needs no IAM
 */
record AddonOffer(String name, String namespace, boolean deploys, String serviceAccount, String policy) {
    static final String CNI = "vpc-cni";
    static final String PROXY = "kube-proxy";
    static final String DNS = "coredns";
    static final String POD_IDENTITY_AGENT = "eks-pod-identity-agent";
    static final String CNI_POLICY = "AmazonEKS_CNI_Policy";
    static final String SYSTEM = "kube-system";

    private static final List<String> BUILDS = List.of("10-eksbuild.1", "9-eksbuild.11", "9-eksbuild.2");
    private static final String DEFAULT_BUILD = "9-eksbuild.2";

    static final List<AddonOffer> ALL = List.of(
            new AddonOffer(CNI, SYSTEM, false, "aws-node", CNI_POLICY),
            new AddonOffer(PROXY, SYSTEM, false, "", ""),
            new AddonOffer(DNS, SYSTEM, true, "", ""),
            new AddonOffer(POD_IDENTITY_AGENT, SYSTEM, false, "", ""),
            new AddonOffer("metrics-server", SYSTEM, true, "", ""),
            new AddonOffer("snapshot-controller", SYSTEM, true, "", ""),
            new AddonOffer("eks-node-monitoring-agent", SYSTEM, false, "", ""),
            new AddonOffer(
                    "aws-ebs-csi-driver",
                    SYSTEM,
                    true,
                    "ebs-csi-controller-sa",
                    "service-role/AmazonEBSCSIDriverPolicy"),
            new AddonOffer(
                    "aws-efs-csi-driver",
                    SYSTEM,
                    true,
                    "efs-csi-controller-sa",
                    "service-role/AmazonEFSCSIDriverPolicy"),
            new AddonOffer("aws-fsx-csi-driver", SYSTEM, true, "fsx-csi-controller-sa", "AmazonFSxFullAccess"),
            new AddonOffer("aws-mountpoint-s3-csi-driver", SYSTEM, true, "s3-csi-driver-sa", "AmazonS3FullAccess"),
            new AddonOffer(
                    "amazon-cloudwatch-observability",
                    "amazon-cloudwatch",
                    true,
                    "cloudwatch-agent",
                    "CloudWatchAgentServerPolicy"),
            new AddonOffer("external-dns", "external-dns", true, "external-dns", "AmazonRoute53FullAccess"),
            new AddonOffer("aws-guardduty-agent", "amazon-guardduty", false, "", ""),
            new AddonOffer("adot", "opentelemetry-operator-system", true, "", ""),
            new AddonOffer("cert-manager", "cert-manager", true, "", ""),
            new AddonOffer("kube-state-metrics", "kube-state-metrics", true, "", ""),
            new AddonOffer("prometheus-node-exporter", "prometheus-node-exporter", false, "", ""),
            new AddonOffer("fluent-bit", "fluent-bit", false, "", ""));

    static Optional<AddonOffer> named(String name) {
        return ALL.stream().filter(offer -> offer.name.equals(name)).findFirst();
    }

    static String defaultVersion(String kubernetes) {
        return "v" + kubernetes + "." + DEFAULT_BUILD;
    }

    static boolean runsOn(String version, String kubernetes) {
        int minor = KubernetesVersions.minor(kubernetes);
        return versionsFor(minor).contains(version) || versionsFor(minor - 1).contains(version);
    }

    static List<AddonInfo> matching(DescribeAddonVersionsRequest request) {
        List<String> kubernetes = KubernetesVersions.ALL.stream()
                .map(ClusterVersionInformation::clusterVersion)
                .filter(version -> request.kubernetesVersion() == null
                        || request.kubernetesVersion().equals(version))
                .toList();
        return ALL.stream()
                .filter(offer -> !kubernetes.isEmpty()
                        && (request.addonName() == null || request.addonName().equals(offer.name)))
                .map(offer -> offer.describe(kubernetes))
                .toList();
    }

    static DescribeAddonConfigurationResponse configuration(
            DescribeAddonConfigurationRequest request, String partition) {
        AddonOffer offer = named(request.addonName())
                .filter(named -> KubernetesVersions.ALL.stream()
                        .anyMatch(version -> runsOn(request.addonVersion(), version.clusterVersion())))
                .orElseThrow(() -> EksErrors.invalid("Addon or addon version specified is not supported"));
        var answer = DescribeAddonConfigurationResponse.builder()
                .addonName(offer.name)
                .addonVersion(request.addonVersion())
                .configurationSchema("{\"type\":\"object\"}");
        if (offer.needsIam()) {
            answer.podIdentityConfiguration(AddonPodIdentityConfiguration.builder()
                    .serviceAccount(offer.serviceAccount)
                    .recommendedManagedPolicies("arn:" + partition + ":iam::aws:policy/" + offer.policy)
                    .build());
        }
        return answer.build();
    }

    boolean needsIam() {
        return !serviceAccount.isEmpty();
    }

    private AddonInfo describe(List<String> kubernetes) {
        List<AddonVersionInfo> versions = kubernetes.stream()
                .map(KubernetesVersions::minor)
                .flatMap(minor -> Stream.concat(versionsFor(minor).stream(), versionsFor(minor - 1).stream()))
                .distinct()
                .map(version -> AddonVersionInfo.builder()
                        .addonVersion(version)
                        .architecture("amd64", "arm64")
                        .requiresConfiguration(false)
                        .requiresIamPermissions(needsIam())
                        .compatibilities(kubernetes.stream()
                                .filter(cluster -> runsOn(version, cluster))
                                .map(cluster -> Compatibility.builder()
                                        .clusterVersion(cluster)
                                        .platformVersions("*")
                                        .defaultVersion(version.equals(defaultVersion(cluster)))
                                        .build())
                                .toList())
                        .build())
                .toList();
        return AddonInfo.builder()
                .addonName(name)
                .owner("aws")
                .publisher("eks")
                .defaultNamespace(namespace)
                .addonVersions(versions)
                .build();
    }

    private static List<String> versionsFor(int minor) {
        return BUILDS.stream().map(build -> "v1." + minor + "." + build).toList();
    }
}
