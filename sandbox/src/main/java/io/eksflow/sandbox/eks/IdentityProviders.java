package io.eksflow.sandbox.eks;

import static io.eksflow.sandbox.eks.EksErrors.found;
import static io.eksflow.sandbox.eks.EksErrors.inUse;
import static io.eksflow.sandbox.eks.EksErrors.require;
import static io.eksflow.sandbox.eks.EksErrors.required;

import java.util.List;
import software.amazon.awssdk.services.eks.model.AssociateIdentityProviderConfigRequest;
import software.amazon.awssdk.services.eks.model.ConfigStatus;
import software.amazon.awssdk.services.eks.model.IdentityProviderConfig;
import software.amazon.awssdk.services.eks.model.OidcIdentityProviderConfig;
import software.amazon.awssdk.services.eks.model.OidcIdentityProviderConfigRequest;
import software.amazon.awssdk.services.eks.model.Update;
import software.amazon.awssdk.services.eks.model.UpdateType;

/** A cluster's OIDC identity provider, of which it may have one. Each change is an update of the cluster. */
public record IdentityProviders(Eks eks) {
    public Update associate(AssociateIdentityProviderConfigRequest request) {
        ClusterState cluster = eks.clusterUpdates().idle(request.clusterName());
        OidcIdentityProviderConfigRequest oidc = required(request.oidc(), "oidc");
        String name = required(oidc.identityProviderConfigName(), "identityProviderConfigName");
        require(required(oidc.issuerUrl(), "issuerUrl").startsWith("https://"), "issuerUrl must begin with https://");
        if (!cluster.providers.isEmpty()) {
            throw inUse("Cluster %s already has the identity provider config %s"
                    .formatted(cluster.name(), cluster.providers.firstKey()));
        }
        cluster.providers.put(
                name,
                OidcIdentityProviderConfig.builder()
                        .identityProviderConfigName(name)
                        .identityProviderConfigArn(eks.arn("identityproviderconfig", cluster, "oidc/" + name))
                        .clusterName(cluster.name())
                        .issuerUrl(oidc.issuerUrl())
                        .clientId(required(oidc.clientId(), "clientId"))
                        .usernameClaim(oidc.usernameClaim())
                        .usernamePrefix(oidc.usernamePrefix())
                        .groupsClaim(oidc.groupsClaim())
                        .groupsPrefix(oidc.groupsPrefix())
                        .requiredClaims(oidc.requiredClaims())
                        .tags(Tags.checked(request.tags()))
                        .status(ConfigStatus.CREATING)
                        .build());
        return eks.clusterUpdates()
                .start(
                        cluster,
                        UpdateType.ASSOCIATE_IDENTITY_PROVIDER_CONFIG,
                        "clusterEndpoint",
                        () -> setStatus(cluster, name, ConfigStatus.ACTIVE));
    }

    public Update disassociate(String clusterName, IdentityProviderConfig config) {
        describe(clusterName, config);
        ClusterState cluster = eks.clusterUpdates().idle(clusterName);
        setStatus(cluster, config.name(), ConfigStatus.DELETING);
        return eks.clusterUpdates()
                .start(
                        cluster,
                        UpdateType.DISASSOCIATE_IDENTITY_PROVIDER_CONFIG,
                        "clusterEndpoint",
                        () -> cluster.providers.remove(config.name()));
    }

    public OidcIdentityProviderConfig describe(String clusterName, IdentityProviderConfig config) {
        require("oidc".equals(config.type()), "The identity provider type must be oidc");
        return found(
                eks.stateOf(clusterName).providers.get(config.name()),
                "No identity provider config found for name: " + config.name());
    }

    public List<IdentityProviderConfig> list(String clusterName) {
        return eks.stateOf(clusterName).providers.keySet().stream()
                .map(name ->
                        IdentityProviderConfig.builder().type("oidc").name(name).build())
                .toList();
    }

    private static void setStatus(ClusterState cluster, String name, ConfigStatus status) {
        cluster.providers.computeIfPresent(name, (key, provider) -> provider.copy(next -> next.status(status)));
    }
}
