package io.eksflow.plan;

import io.eksflow.runtime.AwsErrors;
import io.eksflow.runtime.Platform;
import io.eksflow.survey.Survey;
import java.util.Collections;
import software.amazon.awssdk.core.exception.SdkException;

/** Checks that the account has room for what a plan creates. */
final class Quotas {
    private record Limit(String what, String service, String code) {}

    private final Platform platform;
    private final Survey survey;

    Quotas(Platform platform, Survey survey) {
        this.platform = platform;
        this.survey = survey;
    }

    void check(Findings findings) {
        for (Quota quota : Quota.values()) {
            int needed = Collections.frequency(findings.demands(), quota);
            if (needed == 0) {
                continue;
            }
            Limit limit = limitOf(quota);
            try {
                int allowed = allowed(limit);
                long left = Math.max(0, allowed - used(quota));
                if (needed > left) {
                    findings.refuse(
                            null,
                            "%s: needs %d, %d left of %d; free some, or raise quota %s of service %s"
                                    .formatted(limit.what(), needed, left, allowed, limit.code(), limit.service()));
                }
            } catch (SdkException e) {
                findings.warn("the quota of %s could not be read, so it was not checked (%s)"
                        .formatted(limit.what(), AwsErrors.describe(e)));
            }
        }
    }

    private static Limit limitOf(Quota quota) {
        return switch (quota) {
            case ELASTIC_IPS -> new Limit("Elastic IPs", "ec2", "L-0263D0A3");
            case VPCS -> new Limit("VPCs", "vpc", "L-F678F1CE");
            case MANAGED_NODEGROUPS -> new Limit("managed nodegroups", "eks", "L-6D54EA21");
            case STACKS -> new Limit("CloudFormation stacks", "cloudformation", "L-0485CB21");
        };
    }

    /** Some quotas have no applied value until they have been raised. */
    private int allowed(Limit limit) {
        var quotas = platform.aws().quotas();
        return AwsErrors.ifFound(() -> quotas.getServiceQuota(
                                r -> r.serviceCode(limit.service()).quotaCode(limit.code()))
                        .quota())
                .orElseGet(() -> quotas.getAWSDefaultServiceQuota(
                                r -> r.serviceCode(limit.service()).quotaCode(limit.code()))
                        .quota())
                .value()
                .intValue();
    }

    private long used(Quota quota) {
        return switch (quota) {
            // Addresses from the account's own pools, and those that a service manages, do not count.
            case ELASTIC_IPS ->
                platform.aws().ec2().describeAddresses(request -> {}).addresses().stream()
                        .filter(address -> address.publicIpv4Pool() == null
                                || address.publicIpv4Pool().equals("amazon"))
                        .filter(address -> address.serviceManagedAsString() == null)
                        .count();
            // VPCs shared with the account count against their owner.
            case VPCS ->
                platform.aws().ec2().describeVpcsPaginator(r -> r.maxResults(1000)).vpcs().stream()
                        .filter(vpc -> platform.deployment().account().equals(vpc.ownerId()))
                        .count();
            case MANAGED_NODEGROUPS -> survey.managedNodegroups().size();
            case STACKS -> survey.stacksInAccount();
        };
    }
}
