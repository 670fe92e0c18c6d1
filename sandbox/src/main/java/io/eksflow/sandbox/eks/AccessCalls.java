package io.eksflow.sandbox.eks;

import static io.eksflow.sandbox.eks.EksErrors.required;

import software.amazon.awssdk.services.eks.model.AccessEntry;
import software.amazon.awssdk.services.eks.model.AssociateAccessPolicyRequest;
import software.amazon.awssdk.services.eks.model.AssociateAccessPolicyResponse;
import software.amazon.awssdk.services.eks.model.AssociateIdentityProviderConfigRequest;
import software.amazon.awssdk.services.eks.model.AssociateIdentityProviderConfigResponse;
import software.amazon.awssdk.services.eks.model.CreateAccessEntryRequest;
import software.amazon.awssdk.services.eks.model.CreateAccessEntryResponse;
import software.amazon.awssdk.services.eks.model.CreatePodIdentityAssociationRequest;
import software.amazon.awssdk.services.eks.model.CreatePodIdentityAssociationResponse;
import software.amazon.awssdk.services.eks.model.DeleteAccessEntryRequest;
import software.amazon.awssdk.services.eks.model.DeleteAccessEntryResponse;
import software.amazon.awssdk.services.eks.model.DeletePodIdentityAssociationRequest;
import software.amazon.awssdk.services.eks.model.DeletePodIdentityAssociationResponse;
import software.amazon.awssdk.services.eks.model.DescribeAccessEntryRequest;
import software.amazon.awssdk.services.eks.model.DescribeAccessEntryResponse;
import software.amazon.awssdk.services.eks.model.DescribeIdentityProviderConfigRequest;
import software.amazon.awssdk.services.eks.model.DescribeIdentityProviderConfigResponse;
import software.amazon.awssdk.services.eks.model.DescribePodIdentityAssociationRequest;
import software.amazon.awssdk.services.eks.model.DescribePodIdentityAssociationResponse;
import software.amazon.awssdk.services.eks.model.DisassociateAccessPolicyRequest;
import software.amazon.awssdk.services.eks.model.DisassociateAccessPolicyResponse;
import software.amazon.awssdk.services.eks.model.DisassociateIdentityProviderConfigRequest;
import software.amazon.awssdk.services.eks.model.DisassociateIdentityProviderConfigResponse;
import software.amazon.awssdk.services.eks.model.IdentityProviderConfigResponse;
import software.amazon.awssdk.services.eks.model.ListAccessEntriesRequest;
import software.amazon.awssdk.services.eks.model.ListAccessEntriesResponse;
import software.amazon.awssdk.services.eks.model.ListAssociatedAccessPoliciesRequest;
import software.amazon.awssdk.services.eks.model.ListAssociatedAccessPoliciesResponse;
import software.amazon.awssdk.services.eks.model.ListIdentityProviderConfigsRequest;
import software.amazon.awssdk.services.eks.model.ListIdentityProviderConfigsResponse;
import software.amazon.awssdk.services.eks.model.ListPodIdentityAssociationsRequest;
import software.amazon.awssdk.services.eks.model.ListPodIdentityAssociationsResponse;
import software.amazon.awssdk.services.eks.model.PodIdentityAssociation;
import software.amazon.awssdk.services.eks.model.UpdateAccessEntryRequest;
import software.amazon.awssdk.services.eks.model.UpdateAccessEntryResponse;
import software.amazon.awssdk.services.eks.model.UpdatePodIdentityAssociationRequest;
import software.amazon.awssdk.services.eks.model.UpdatePodIdentityAssociationResponse;

/** The calls on access entries, pod identity and identity providers. */
interface AccessCalls extends GatedCalls {
    @Override
    default CreateAccessEntryResponse createAccessEntry(CreateAccessEntryRequest request) {
        return CreateAccessEntryResponse.builder()
                .accessEntry(gate().once(
                                request,
                                request.clusterName(),
                                request.clientRequestToken(),
                                AccessEntry.class,
                                () -> eks().access().create(request)))
                .build();
    }

    @Override
    default UpdateAccessEntryResponse updateAccessEntry(UpdateAccessEntryRequest request) {
        return UpdateAccessEntryResponse.builder()
                .accessEntry(gate().once(
                                request,
                                request.clusterName(),
                                request.clientRequestToken(),
                                AccessEntry.class,
                                () -> eks().access().update(request)))
                .build();
    }

    @Override
    default DeleteAccessEntryResponse deleteAccessEntry(DeleteAccessEntryRequest request) {
        return gate().write(request, () -> {
            eks().access().delete(request.clusterName(), request.principalArn());
            return DeleteAccessEntryResponse.builder().build();
        });
    }

    @Override
    default DescribeAccessEntryResponse describeAccessEntry(DescribeAccessEntryRequest request) {
        return DescribeAccessEntryResponse.builder()
                .accessEntry(gate().read(
                                request, () -> eks().access().describe(request.clusterName(), request.principalArn())))
                .build();
    }

    @Override
    default ListAccessEntriesResponse listAccessEntries(ListAccessEntriesRequest request) {
        var page = gate().page(
                        request,
                        request.nextToken(),
                        request.maxResults(),
                        () -> eks().access().list(request.clusterName(), request.associatedPolicyArn()));
        return ListAccessEntriesResponse.builder()
                .accessEntries(page.items())
                .nextToken(page.nextToken())
                .build();
    }

    @Override
    default AssociateAccessPolicyResponse associateAccessPolicy(AssociateAccessPolicyRequest request) {
        return AssociateAccessPolicyResponse.builder()
                .associatedAccessPolicy(gate().write(
                                request,
                                () -> eks().access()
                                        .associate(
                                                request.clusterName(),
                                                request.principalArn(),
                                                request.policyArn(),
                                                required(request.accessScope(), "accessScope"))))
                .build();
    }

    @Override
    default DisassociateAccessPolicyResponse disassociateAccessPolicy(DisassociateAccessPolicyRequest request) {
        return gate().write(request, () -> {
            eks().access().disassociate(request.clusterName(), request.principalArn(), request.policyArn());
            return DisassociateAccessPolicyResponse.builder().build();
        });
    }

    @Override
    default ListAssociatedAccessPoliciesResponse listAssociatedAccessPolicies(
            ListAssociatedAccessPoliciesRequest request) {
        var page = gate().page(
                        request,
                        request.nextToken(),
                        request.maxResults(),
                        () -> eks().access().policies(request.clusterName(), request.principalArn()));
        return ListAssociatedAccessPoliciesResponse.builder()
                .associatedAccessPolicies(page.items())
                .nextToken(page.nextToken())
                .build();
    }

    @Override
    default CreatePodIdentityAssociationResponse createPodIdentityAssociation(
            CreatePodIdentityAssociationRequest request) {
        return CreatePodIdentityAssociationResponse.builder()
                .association(gate().once(
                                request,
                                request.clusterName(),
                                request.clientRequestToken(),
                                PodIdentityAssociation.class,
                                () -> eks().podIdentities().create(request)))
                .build();
    }

    @Override
    default UpdatePodIdentityAssociationResponse updatePodIdentityAssociation(
            UpdatePodIdentityAssociationRequest request) {
        return UpdatePodIdentityAssociationResponse.builder()
                .association(gate().once(
                                request,
                                request.clusterName(),
                                request.clientRequestToken(),
                                PodIdentityAssociation.class,
                                () -> eks().podIdentities().update(request)))
                .build();
    }

    @Override
    default DeletePodIdentityAssociationResponse deletePodIdentityAssociation(
            DeletePodIdentityAssociationRequest request) {
        return DeletePodIdentityAssociationResponse.builder()
                .association(gate().write(
                                request,
                                () -> eks().podIdentities().delete(request.clusterName(), request.associationId())))
                .build();
    }

    @Override
    default DescribePodIdentityAssociationResponse describePodIdentityAssociation(
            DescribePodIdentityAssociationRequest request) {
        return DescribePodIdentityAssociationResponse.builder()
                .association(gate().read(
                                request,
                                () -> eks().podIdentities().describe(request.clusterName(), request.associationId())))
                .build();
    }

    @Override
    default ListPodIdentityAssociationsResponse listPodIdentityAssociations(
            ListPodIdentityAssociationsRequest request) {
        var page = gate().page(
                        request,
                        request.nextToken(),
                        request.maxResults(),
                        () -> eks().podIdentities().list(request));
        return ListPodIdentityAssociationsResponse.builder()
                .associations(page.items())
                .nextToken(page.nextToken())
                .build();
    }

    @Override
    default AssociateIdentityProviderConfigResponse associateIdentityProviderConfig(
            AssociateIdentityProviderConfigRequest request) {
        return AssociateIdentityProviderConfigResponse.builder()
                .update(gate().update(
                                request,
                                request.clusterName(),
                                request.clientRequestToken(),
                                () -> eks().identityProviders().associate(request)))
                .build();
    }

    @Override
    default DisassociateIdentityProviderConfigResponse disassociateIdentityProviderConfig(
            DisassociateIdentityProviderConfigRequest request) {
        return DisassociateIdentityProviderConfigResponse.builder()
                .update(gate().update(
                                request,
                                request.clusterName(),
                                request.clientRequestToken(),
                                () -> eks().identityProviders()
                                        .disassociate(request.clusterName(), request.identityProviderConfig())))
                .build();
    }

    @Override
    default DescribeIdentityProviderConfigResponse describeIdentityProviderConfig(
            DescribeIdentityProviderConfigRequest request) {
        return DescribeIdentityProviderConfigResponse.builder()
                .identityProviderConfig(gate().read(
                                request,
                                () -> IdentityProviderConfigResponse.builder()
                                        .oidc(eks().identityProviders()
                                                .describe(request.clusterName(), request.identityProviderConfig()))
                                        .build()))
                .build();
    }

    @Override
    default ListIdentityProviderConfigsResponse listIdentityProviderConfigs(
            ListIdentityProviderConfigsRequest request) {
        var page = gate().page(
                        request,
                        request.nextToken(),
                        request.maxResults(),
                        () -> eks().identityProviders().list(request.clusterName()));
        return ListIdentityProviderConfigsResponse.builder()
                .identityProviderConfigs(page.items())
                .nextToken(page.nextToken())
                .build();
    }
}
