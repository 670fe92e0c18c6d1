package io.eksflow.template;

import static io.eksflow.template.Statement.allowIn;

import java.util.stream.Stream;

/** What the AWS Load Balancer Controller needs. It may change little that lacks its own tag. */
final class LoadBalancerPolicy {
    private static final String ELB = "elasticloadbalancing";
    private static final String TAG_IN_REQUEST = "aws:RequestTag/elbv2.k8s.aws/cluster";
    private static final String TAG_ON_RESOURCE = "aws:ResourceTag/elbv2.k8s.aws/cluster";

    private LoadBalancerPolicy() {}

    static PolicyDocument in(Partition partition) {
        String securityGroups = partition.arn("ec2:*:*:security-group/*");
        String[] balancersAndTargetGroups =
                arns(partition, "targetgroup/*/*", "loadbalancer/net/*/*", "loadbalancer/app/*/*");
        return PolicyDocument.of(
                reading(),
                unconditionalChanges(),
                allowIn("iam", "CreateServiceLinkedRole")
                        .when("StringEquals", "iam:AWSServiceName", ELB + ".amazonaws.com"),
                allowIn(ELB, "DeregisterTargets", "RegisterTargets").on(arns(partition, "targetgroup/*/*")),
                allowIn(ELB, "AddTags", "RemoveTags")
                        .on(arns(
                                partition,
                                "listener/net/*/*/*",
                                "listener/app/*/*/*",
                                "listener-rule/net/*/*/*",
                                "listener-rule/app/*/*/*")),
                settingItsTag(allowIn(ELB, "CreateLoadBalancer", "CreateTargetGroup")),
                settingItsTag(allowIn(ELB, "AddTags").on(balancersAndTargetGroups))
                        .when("StringEquals", ELB + ":CreateAction", "CreateTargetGroup", "CreateLoadBalancer"),
                settingItsTag(allowIn("ec2", "CreateTags").on(securityGroups))
                        .when("StringEquals", "ec2:CreateAction", "CreateSecurityGroup"),
                onItsOwn(allowIn(ELB, "AddTags", "RemoveTags").on(balancersAndTargetGroups))
                        .when("Null", TAG_IN_REQUEST, "true"),
                onItsOwn(allowIn("ec2", "CreateTags", "DeleteTags").on(securityGroups))
                        .when("Null", TAG_IN_REQUEST, "true"),
                onItsOwn(allowIn("ec2", "DeleteSecurityGroup")
                        .and(
                                ELB,
                                "DeleteLoadBalancer",
                                "DeleteTargetGroup",
                                "ModifyCapacityReservation",
                                "ModifyIpPools",
                                "ModifyListenerAttributes",
                                "ModifyLoadBalancerAttributes",
                                "ModifyTargetGroup",
                                "ModifyTargetGroupAttributes",
                                "SetIpAddressType",
                                "SetSecurityGroups",
                                "SetSubnets")));
    }

    private static Statement reading() {
        return allowIn("acm", "DescribeCertificate", "ListCertificates")
                .and("cognito-idp", "DescribeUserPoolClient")
                .and(
                        "ec2",
                        "DescribeAccountAttributes",
                        "DescribeAddresses",
                        "DescribeAvailabilityZones",
                        "DescribeCoipPools",
                        "DescribeInstances",
                        "DescribeInternetGateways",
                        "DescribeIpamPools",
                        "DescribeNetworkInterfaces",
                        "DescribeRouteTables",
                        "DescribeSecurityGroups",
                        "DescribeSubnets",
                        "DescribeTags",
                        "DescribeVpcPeeringConnections",
                        "DescribeVpcs",
                        "GetCoipPoolUsage",
                        "GetSecurityGroupsForVpc")
                .and(
                        ELB,
                        "DescribeCapacityReservation",
                        "DescribeListenerAttributes",
                        "DescribeListenerCertificates",
                        "DescribeListeners",
                        "DescribeLoadBalancerAttributes",
                        "DescribeLoadBalancers",
                        "DescribeRules",
                        "DescribeSSLPolicies",
                        "DescribeTags",
                        "DescribeTargetGroupAttributes",
                        "DescribeTargetGroups",
                        "DescribeTargetHealth",
                        "DescribeTrustStores")
                .and("iam", "GetServerCertificate", "ListServerCertificates")
                .and("shield", "DescribeProtection", "GetSubscriptionState")
                .and("waf-regional", "GetWebACL", "GetWebACLForResource")
                .and("wafv2", "GetWebACL", "GetWebACLForResource");
    }

    private static Statement unconditionalChanges() {
        return allowIn("ec2", "AuthorizeSecurityGroupIngress", "CreateSecurityGroup", "RevokeSecurityGroupIngress")
                .and(
                        ELB,
                        "AddListenerCertificates",
                        "CreateListener",
                        "CreateRule",
                        "DeleteListener",
                        "DeleteRule",
                        "ModifyListener",
                        "ModifyRule",
                        "RemoveListenerCertificates",
                        "SetRulePriorities",
                        "SetWebAcl")
                .and("shield", "CreateProtection", "DeleteProtection")
                .and("waf-regional", "AssociateWebACL", "DisassociateWebACL")
                .and("wafv2", "AssociateWebACL", "DisassociateWebACL");
    }

    private static Statement settingItsTag(Statement statement) {
        return statement.when("Null", TAG_IN_REQUEST, "false");
    }

    private static Statement onItsOwn(Statement statement) {
        return statement.when("Null", TAG_ON_RESOURCE, "false");
    }

    private static String[] arns(Partition partition, String... resources) {
        return Stream.of(resources)
                .map(resource -> partition.arn(ELB + ":*:*:" + resource))
                .toArray(String[]::new);
    }
}
