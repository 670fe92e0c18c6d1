package io.eksflow.sandbox.quotas;

/** The quotas that the sandbox knows, with AWS's codes and defaults. */
public enum Quota {
    ELASTIC_IPS("ec2", "L-0263D0A3", "EC2-VPC Elastic IPs", 5),
    VPCS("vpc", "L-F678F1CE", "VPCs per Region", 5),
    INTERNET_GATEWAYS("vpc", "L-A4707A72", "Internet gateways per Region", 5),
    NAT_GATEWAYS_PER_ZONE("vpc", "L-FE5A380F", "NAT gateways per Availability Zone", 5),
    SUBNETS_PER_VPC("vpc", "L-407747CB", "Subnets per VPC", 200),
    RULES_PER_SECURITY_GROUP("vpc", "L-0EA8095F", "Inbound or outbound rules per security group", 60),
    SECURITY_GROUPS_PER_INTERFACE("vpc", "L-2AFB9258", "Security groups per network interface", 5),
    CLUSTERS("eks", "L-1194D53C", "Clusters", 100),
    MANAGED_NODEGROUPS("eks", "L-6D54EA21", "Managed node groups per cluster", 30),
    NODES_PER_NODEGROUP("eks", "L-BD136A63", "Nodes per managed node group", 450),
    FARGATE_PROFILES("eks", "L-33415657", "Fargate profiles per cluster", 10),
    STACKS("cloudformation", "L-0485CB21", "Stack count", 2000),
    ROLES("iam", "L-FE177D64", "Roles per account", 1000),
    POLICIES_PER_ROLE("iam", "L-0DA4ABF3", "Managed policies per role", 10);

    final String service;
    final String code;
    final String title;
    final int defaultValue;

    Quota(String service, String code, String title, int defaultValue) {
        this.service = service;
        this.code = code;
        this.title = title;
        this.defaultValue = defaultValue;
    }
}
