package io.eksflow.sandbox.iam;

import io.eksflow.sandbox.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** IAM's OpenID Connect providers. */
public final class OidcProviders {
    private static final String SCHEME = "https://";
    private static final int MAX_PROVIDERS = 100;

    private final Kernel kernel;
    private final Map<String, IamState.OidcProvider> byArn;

    OidcProviders(Kernel kernel, Map<String, IamState.OidcProvider> byArn) {
        this.kernel = kernel;
        this.byArn = byArn;
    }

    public List<IamState.OidcProvider> all() {
        return List.copyOf(byArn.values());
    }

    public Optional<IamState.OidcProvider> forIssuer(String issuerUrl) {
        return Optional.ofNullable(byArn.get(arnOf(issuerUrl)));
    }

    public IamState.OidcProvider create(
            String issuerUrl, List<String> clientIds, List<String> thumbprints, Map<String, String> tags) {
        if (!issuerUrl.startsWith(SCHEME)) {
            throw IamErrors.invalidInput("Invalid Open ID Connect Provider URL. The URL must begin with https://.");
        }
        if (forIssuer(issuerUrl).isPresent()) {
            throw IamErrors.alreadyExists("Provider with url " + issuerUrl + " already exists.");
        }
        if (byArn.size() >= MAX_PROVIDERS) {
            throw IamErrors.limit("Cannot exceed quota for OpenIdConnectProvidersPerAccount: " + MAX_PROVIDERS);
        }
        var provider = new IamState.OidcProvider(
                arnOf(issuerUrl),
                issuerUrl.substring(SCHEME.length()),
                new ArrayList<>(clientIds),
                thumbprints.isEmpty() ? List.of(kernel.ids().hex(40)) : thumbprints,
                kernel.now(),
                IamErrors.requireTags(tags));
        byArn.put(provider.arn(), provider);
        return provider;
    }

    public void delete(String arn) {
        byArn.remove(get(arn).arn());
    }

    IamState.OidcProvider get(String arn) {
        return Optional.ofNullable(byArn.get(arn))
                .orElseThrow(() -> IamErrors.noSuchEntity("OpenIDConnect Provider not found for arn " + arn));
    }

    private String arnOf(String issuerUrl) {
        return kernel.identity().globalArn("iam", "oidc-provider/" + issuerUrl.replace(SCHEME, ""));
    }
}
