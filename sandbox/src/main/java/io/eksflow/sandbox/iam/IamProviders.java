package io.eksflow.sandbox.iam;

import io.eksflow.sandbox.cloudformation.InvalidProperties;
import io.eksflow.sandbox.cloudformation.Operation;
import io.eksflow.sandbox.cloudformation.PromptProvider;
import io.eksflow.sandbox.cloudformation.Properties;
import io.eksflow.sandbox.cloudformation.ResourceProvider;
import io.eksflow.sandbox.cloudformation.ResourceType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Stack resources for roles, policies and instance profiles. */
record IamProviders(Iam iam) {
    private static final int MAX_MANAGED_POLICY_SIZE = 6144;

    List<ResourceProvider> all() {
        return List.of(
                new PromptProvider(
                        ResourceType.named("AWS::IAM::Role")
                                .withName("RoleName")
                                .withCreateOnly("Path")
                                .withMutable(
                                        "AssumeRolePolicyDocument",
                                        "Description",
                                        "ManagedPolicyArns",
                                        "PermissionsBoundary",
                                        "Policies")
                                .withTags()
                                .withAttributes("Arn", "RoleId"),
                        this::createRole,
                        this::configureRole,
                        operation -> iam.deleteRole(operation.physicalId())),
                new PromptProvider(
                        ResourceType.named("AWS::IAM::Policy").withMutable("PolicyName", "PolicyDocument", "Roles"),
                        operation -> {
                            operation.created(operation.generatedName(25));
                            putInline(operation);
                        },
                        this::putInline,
                        operation -> removeInline(operation.properties())),
                new PromptProvider(
                        ResourceType.named("AWS::IAM::ManagedPolicy")
                                .withName("ManagedPolicyName")
                                .withCreateOnly("Path", "Description")
                                .withMutable("PolicyDocument", "Roles")
                                .withAttributes("PolicyArn"),
                        this::createManaged,
                        operation -> putManaged(operation.physicalId(), operation),
                        this::deleteManaged),
                new PromptProvider(
                        ResourceType.named("AWS::IAM::InstanceProfile")
                                .withName("InstanceProfileName")
                                .withCreateOnly("Path")
                                .withMutable("Roles")
                                .withAttributes("Arn"),
                        this::createProfile,
                        operation -> putProfile(operation.physicalId(), operation),
                        this::deleteProfile));
    }

    private void createRole(Operation operation) {
        var properties = operation.properties();
        var role = iam.createRole(
                properties.optionalText("RoleName").orElseGet(() -> operation.generatedName(64)),
                path(properties),
                properties.document("AssumeRolePolicyDocument"));
        operation.created(role.name());
        operation.attribute("Arn", role.arn());
        operation.attribute("RoleId", role.id());
        configureRole(operation);
    }

    /** Takes away only what the template gave before, so that what others attached stays. */
    private void configureRole(Operation operation) {
        var properties = operation.properties();
        var previous = operation.previous();
        var old = iam.existingRole(operation.physicalId());
        var boundary = properties.optionalText("PermissionsBoundary");
        boundary.ifPresent(iam::requirePolicy);
        IamErrors.requireMatch(
                "description",
                properties.optionalText("Description").orElse(""),
                "[\\t\\n\\r\\x20-\\x7E\\xA1-\\xFF]{0,1000}");
        var tags = new TreeMap<>(old.tags());
        tags.keySet().removeAll(tags(operation.previousStackTags(), previous).keySet());
        tags.putAll(tags(operation.stackTags(), properties));
        var role = iam.put(new Role(
                old.id(),
                old.name(),
                old.path(),
                old.arn(),
                old.createdAt(),
                PolicyDocuments.trust(properties.document("AssumeRolePolicyDocument"), iam.kernel.identity()),
                boundary.orElse(null),
                old.attachedPolicies(),
                old.inlinePolicies(),
                IamErrors.requireTags(tags),
                false));
        var managed = properties.texts("ManagedPolicyArns");
        if (Set.copyOf(managed).size() < managed.size()) {
            throw new InvalidProperties("Model validation failed (#/ManagedPolicyArns: array items are not unique)");
        }
        previous.texts("ManagedPolicyArns").forEach(role.attachedPolicies()::remove);
        managed.forEach(arn -> iam.attachPolicy(role.name(), arn));
        inlinePolicies(previous).forEach(policy -> role.inlinePolicies().remove(policy.text("PolicyName")));
        inlinePolicies(properties)
                .forEach(policy ->
                        iam.putInlinePolicy(role.name(), policy.text("PolicyName"), policy.document("PolicyDocument")));
    }

    private void putInline(Operation operation) {
        var properties = operation.properties();
        if (properties.texts("Roles").isEmpty()) {
            throw new InvalidProperties("At least one of [Groups,Roles,Users] must be non-empty.");
        }
        removeInline(operation.previous());
        properties
                .texts("Roles")
                .forEach(role -> iam.putInlinePolicy(
                        role, properties.text("PolicyName"), properties.document("PolicyDocument")));
    }

    private void removeInline(Properties policy) {
        knownRoles(policy).forEach(role -> role.inlinePolicies().remove(policy.text("PolicyName")));
    }

    private void createManaged(Operation operation) {
        var name =
                operation.properties().optionalText("ManagedPolicyName").orElseGet(() -> operation.generatedName(128));
        var arn = iam.arn("policy", path(operation.properties()), IamErrors.requireName("policyName", name, 128));
        if (iam.state.policiesByArn.keySet().stream()
                .anyMatch(other -> Iam.key(other).equals(Iam.key(name)))) {
            throw IamErrors.alreadyExists(
                    "A policy called " + name + " already exists. Duplicate names are not allowed.");
        }
        operation.created(arn);
        operation.attribute("PolicyArn", arn);
        putManaged(arn, operation);
    }

    private void putManaged(String arn, Operation operation) {
        var document =
                PolicyDocuments.permissions(operation.properties().document("PolicyDocument"), iam.kernel.identity());
        if (PolicyDocuments.size(document) > MAX_MANAGED_POLICY_SIZE) {
            throw IamErrors.limit("Cannot exceed quota for PolicySize: " + MAX_MANAGED_POLICY_SIZE);
        }
        iam.state.policiesByArn.put(arn, new IamState.ManagedPolicy(arn, document));
        knownRoles(operation.previous()).forEach(role -> role.attachedPolicies().remove(arn));
        operation.properties().texts("Roles").forEach(role -> iam.attachPolicy(role, arn));
    }

    private void deleteManaged(Operation operation) {
        var arn = operation.physicalId();
        knownRoles(operation.properties())
                .forEach(role -> role.attachedPolicies().remove(arn));
        if (iam.state.roles.values().stream()
                .anyMatch(role -> role.attachedPolicies().contains(arn))) {
            throw IamErrors.deleteConflict("Cannot delete a policy attached to entities.");
        }
        iam.state.policiesByArn.remove(arn);
        iam.markMissing(arn);
    }

    private void createProfile(Operation operation) {
        var name = operation
                .properties()
                .optionalText("InstanceProfileName")
                .orElseGet(() -> operation.generatedName(128));
        if (iam.state.instanceProfiles.containsKey(Iam.key(name))) {
            throw IamErrors.alreadyExists("Instance Profile " + name + " already exists.");
        }
        putProfile(IamErrors.requireName("instanceProfileName", name, 128), operation);
        operation.created(name);
    }

    private void putProfile(String name, Operation operation) {
        var roles = operation.properties().texts("Roles");
        if (roles.size() != 1) {
            throw IamErrors.limit("Cannot exceed quota for InstanceSessionsPerInstanceProfile: 1");
        }
        var path = path(operation.properties());
        var profile = new IamState.InstanceProfile(
                name,
                path,
                iam.arn("instance-profile", path, name),
                iam.kernel.now(),
                iam.existingRole(roles.get(0)).name());
        iam.state.instanceProfiles.put(Iam.key(name), profile);
        operation.attribute("Arn", profile.arn());
    }

    private void deleteProfile(Operation operation) {
        iam.state.instanceProfiles.remove(Iam.key(operation.physicalId()));
        iam.markMissing(iam.arn("instance-profile", "/", operation.physicalId()));
    }

    private Stream<Role> knownRoles(Properties policy) {
        return policy.texts("Roles").stream()
                .flatMap(name -> iam.role(name).stream())
                .filter(role -> !role.assumed());
    }

    private static List<Properties> inlinePolicies(Properties role) {
        return role.objects("Policies", "PolicyName", "PolicyDocument");
    }

    private static String path(Properties properties) {
        return IamErrors.requirePath(properties.optionalText("Path").orElse("/"));
    }

    /** Roles get the stack's tags but not CloudFormation's own. */
    private static Map<String, String> tags(Map<String, String> stackTags, Properties role) {
        var tags = new TreeMap<>(stackTags);
        tags.keySet().removeIf(key -> key.startsWith("aws:cloudformation:"));
        tags.putAll(role.tagList("Tags"));
        return tags;
    }
}
