package io.eksflow.sandbox.eks;

import io.eksflow.sandbox.cloudformation.Operation;
import io.eksflow.sandbox.cloudformation.Properties;
import io.eksflow.sandbox.cloudformation.ResourceProvider;
import io.eksflow.sandbox.cloudformation.ResourceType;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.services.eks.model.AccessEntry;
import software.amazon.awssdk.services.eks.model.AccessScope;
import software.amazon.awssdk.services.eks.model.AssociatedAccessPolicy;
import software.amazon.awssdk.services.eks.model.CreateAccessEntryRequest;
import software.amazon.awssdk.services.eks.model.UpdateAccessEntryRequest;

/** {@code AWS::EKS::AccessEntry}. */
record AccessEntryProvider(Eks eks) implements ResourceProvider {
    private static final ResourceType TYPE = ResourceType.named("AWS::EKS::AccessEntry")
            .withCreateOnly("ClusterName", "PrincipalArn", "Type")
            .withMutable("KubernetesGroups", "Username", "AccessPolicies")
            .withTags()
            .withAttributes("AccessEntryArn");

    @Override
    public ResourceType type() {
        return TYPE;
    }

    @Override
    public void create(Operation operation) {
        Properties wanted = operation.properties();
        AccessEntry entry = eks.access()
                .create(StackResources.request(CreateAccessEntryRequest.builder(), wanted, "Tags", "AccessPolicies")
                        .tags(StackResources.tags(operation.stackTags(), wanted.tagList("Tags")))
                        .build());
        operation.created(entry.principalArn() + "|" + entry.clusterName());
        operation.attribute("AccessEntryArn", entry.accessEntryArn());
        policies(wanted)
                .forEach((policy, scope) ->
                        eks.access().associate(entry.clusterName(), entry.principalArn(), policy, scope));
        operation.succeedInUsualTime();
    }

    @Override
    public void update(Operation operation) {
        Properties wanted = operation.properties();
        String cluster = wanted.text("ClusterName");
        String principal = wanted.text("PrincipalArn");
        AccessEntry entry = eks.access().describe(cluster, principal);
        if (entry.type().equals(AccessEntries.STANDARD)) {
            eks.access()
                    .update(StackResources.request(
                                    UpdateAccessEntryRequest.builder(), wanted, "Tags", "AccessPolicies", "Type")
                            .build());
        }
        Map<String, AccessScope> policies = policies(wanted);
        eks.access().policies(cluster, principal).stream()
                .map(AssociatedAccessPolicy::policyArn)
                .filter(policy -> !policies.containsKey(policy)
                        && policies(operation.previous()).containsKey(policy))
                .forEach(policy -> eks.access().disassociate(cluster, principal, policy));
        policies.forEach((policy, scope) -> eks.access().associate(cluster, principal, policy, scope));
        StackResources.retag(eks, entry.accessEntryArn(), operation, properties -> properties.tagList("Tags"));
        operation.succeedInUsualTime();
    }

    @Override
    public void delete(Operation operation) {
        ClusterState cluster = eks.state.clusters.get(operation.properties().text("ClusterName"));
        String principal = operation.properties().text("PrincipalArn");
        if (cluster != null && cluster.access.containsKey(principal)) {
            eks.access().delete(cluster.name(), principal);
        }
        operation.succeedInUsualTime();
    }

    private static Map<String, AccessScope> policies(Properties entry) {
        Map<String, AccessScope> policies = new TreeMap<>();
        for (Properties policy : entry.objects("AccessPolicies", "PolicyArn", "AccessScope")) {
            policies.put(
                    policy.text("PolicyArn"),
                    StackResources.request(AccessScope.builder(), policy.object("AccessScope", "Type", "Namespaces"))
                            .build());
        }
        return policies;
    }
}
