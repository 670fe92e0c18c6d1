package io.eksflow.config;

import io.eksflow.config.field.AtMost;
import io.eksflow.config.field.Default;
import io.eksflow.config.field.Format;
import io.eksflow.config.field.Is;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cluster's own roles, and the IAM identities of its pods. */
public record ClusterIam(
        boolean withOIDC,
        @Is(Format.ROLE_ARN) @Nullable String serviceRoleARN,
        @Is(Format.POLICY_ARN) @Nullable String serviceRolePermissionsBoundary,
        @Is(Format.ROLE_ARN) @Nullable String fargatePodExecutionRoleARN,
        @Is(Format.POLICY_ARN) @Nullable String fargatePodExecutionRolePermissionsBoundary,
        @Default("true") boolean vpcResourceControllerPolicy,
        @AtMost(1000) List<ServiceAccount> serviceAccounts,
        @AtMost(1000) List<PodIdentityAssociation> podIdentityAssociations) {}
