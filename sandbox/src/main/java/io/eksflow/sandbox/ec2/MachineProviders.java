package io.eksflow.sandbox.ec2;

import io.eksflow.sandbox.cloudformation.Operation;
import io.eksflow.sandbox.cloudformation.PromptProvider;
import io.eksflow.sandbox.cloudformation.ResourceProvider;
import io.eksflow.sandbox.cloudformation.ResourceType;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Stack resources that instances are launched with. */
record MachineProviders(Ec2 ec2) {
    private static final Pattern PUBLIC_KEY = Pattern.compile("(ssh-rsa|ssh-ed25519) [A-Za-z0-9+/=]+( .*)?\\s*");

    List<ResourceProvider> all() {
        return List.of(
                new PromptProvider(
                        ResourceType.named("AWS::EC2::LaunchTemplate")
                                .withName("LaunchTemplateName")
                                .withMutable("LaunchTemplateData", "VersionDescription")
                                .withAttributes("LaunchTemplateId", "LatestVersionNumber", "DefaultVersionNumber"),
                        this::createTemplate,
                        this::addVersion,
                        operation -> ec2.launchTemplates().delete(operation.physicalId())),
                new PromptProvider(
                        ResourceType.named("AWS::EC2::KeyPair")
                                .withName("KeyName")
                                .withCreateOnly("PublicKeyMaterial", "Tags")
                                .withAttributes("KeyPairId"),
                        this::importKey,
                        operation -> {},
                        this::deleteKey),
                new PromptProvider(
                        ResourceType.named("AWS::EC2::PlacementGroup")
                                .withCreateOnly("Strategy", "Tags")
                                .withAttributes("GroupName"),
                        this::createPlacementGroup,
                        operation -> {},
                        operation -> ec2.state
                                .placementGroups
                                .values()
                                .removeIf(group -> group.name().equals(operation.physicalId()))));
    }

    private void createTemplate(Operation operation) {
        var properties = operation.properties();
        var name = properties.optionalText("LaunchTemplateName").orElseGet(() -> operation.generatedName(128));
        var template = ec2.launchTemplates().create(name, properties.document("LaunchTemplateData"), Map.of());
        operation.created(template.id());
        operation.attribute("LaunchTemplateId", template.id());
        operation.attribute("LatestVersionNumber", "1");
        operation.attribute("DefaultVersionNumber", "1");
    }

    private void addVersion(Operation operation) {
        int version = ec2.launchTemplates()
                .addVersion(operation.physicalId(), operation.properties().document("LaunchTemplateData"));
        operation.attribute("LatestVersionNumber", String.valueOf(version));
    }

    private void importKey(Operation operation) {
        var name = operation.properties().text("KeyName");
        if (!name.matches("\\p{ASCII}{1,255}")) {
            throw Ec2Errors.invalid("A key name has 1 to 255 ASCII characters");
        }
        if (!PUBLIC_KEY
                .matcher(operation.properties().text("PublicKeyMaterial"))
                .matches()) {
            throw Ec2Errors.error("InvalidKey.Format", "Key is not in valid OpenSSH public key format");
        }
        if (ec2.instances().findKeyPair(name).isPresent()) {
            throw Ec2Errors.error("InvalidKeyPair.Duplicate", "The keypair '" + name + "' already exists.");
        }
        var key = new KeyPair(ec2.newId("key"), name, Tags.checked(StackTags.wanted(operation)));
        ec2.state.keyPairs.put(key.id(), key);
        operation.created(name);
        operation.attribute("KeyPairId", key.id());
    }

    private void deleteKey(Operation operation) {
        ec2.state.keyPairs.values().removeIf(key -> key.name().equals(operation.physicalId()));
        ec2.state.missing.add(operation.physicalId());
    }

    private void createPlacementGroup(Operation operation) {
        var group = new PlacementGroup(
                ec2.newId("pg"),
                operation.generatedName(255),
                operation.properties().text("Strategy"),
                Tags.checked(StackTags.wanted(operation)));
        ec2.state.placementGroups.put(group.id(), group);
        operation.created(group.name());
        operation.attribute("GroupName", group.name());
    }
}
