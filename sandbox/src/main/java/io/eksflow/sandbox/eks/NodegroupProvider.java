package io.eksflow.sandbox.eks;

import io.eksflow.sandbox.autoscaling.AutoScaling;
import io.eksflow.sandbox.cloudformation.Operation;
import io.eksflow.sandbox.cloudformation.Properties;
import io.eksflow.sandbox.cloudformation.ResourceProvider;
import io.eksflow.sandbox.cloudformation.ResourceType;
import java.util.function.BooleanSupplier;
import software.amazon.awssdk.services.eks.model.CreateNodegroupRequest;
import software.amazon.awssdk.services.eks.model.Nodegroup;
import software.amazon.awssdk.services.eks.model.NodegroupStatus;

/** {@code AWS::EKS::Nodegroup}, whose physical ID is cluster/name. */
record NodegroupProvider(Eks eks) implements ResourceProvider {
    private static final ResourceType TYPE = ResourceType.named(Nodegroups.TYPE)
            .withName("NodegroupName")
            .withCreateOnly(
                    "ClusterName", "NodeRole", "Subnets", "InstanceTypes", "AmiType", "CapacityType", "DiskSize")
            .withMutable(
                    "ScalingConfig",
                    "Labels",
                    "Taints",
                    "LaunchTemplate",
                    "UpdateConfig",
                    "NodeRepairConfig",
                    "Version",
                    "ReleaseVersion",
                    "ForceUpdateEnabled")
            .withTags()
            .withAttributes("Arn", "ClusterName", "NodegroupName");

    @Override
    public ResourceType type() {
        return TYPE;
    }

    @Override
    public void create(Operation operation) {
        Properties wanted = operation.properties();
        String cluster = wanted.text("ClusterName");
        String name = wanted.optionalText("NodegroupName").orElseGet(() -> operation.generatedName(63));
        Nodegroup group = eks.nodegroups()
                .create(StackResources.request(CreateNodegroupRequest.builder(), wanted, "Tags", "ForceUpdateEnabled")
                        .nodegroupName(name)
                        .tags(StackResources.tags(operation.stackTags(), wanted.textMap("Tags")))
                        .build());
        operation.created(cluster + "/" + name);
        operation.attribute("Arn", group.nodegroupArn());
        operation.attribute("ClusterName", cluster);
        operation.attribute("NodegroupName", name);
        StackResources.when(
                operation,
                operation.usualTime(),
                () -> live(operation).status() != NodegroupStatus.CREATING,
                () -> live(operation).health().issues().stream()
                        .findFirst()
                        .ifPresentOrElse(
                                issue -> operation.fail("[Issue(Code=%s, Message=%s)]"
                                        .formatted(issue.codeAsString(), issue.message())),
                                operation::succeed));
    }

    @Override
    public void update(Operation operation) {
        StackResources.requireOnlyChanged(operation, "Tags");
        Nodegroup group = live(operation);
        StackResources.retag(eks, group.nodegroupArn(), operation, properties -> properties.textMap("Tags"));
        if (eks.kernel.behaviours().isOn(AutoScaling.STACK_UPDATE_RESTORES_SIZES)
                && operation.properties().has("ScalingConfig")) {
            Properties size = operation.properties().object("ScalingConfig", "MinSize", "MaxSize", "DesiredSize");
            eks.autoScaling.resize(
                    Nodegroups.scalingGroupOf(group),
                    size.integer("MinSize"),
                    size.integer("MaxSize"),
                    size.integer("DesiredSize"));
        }
        operation.succeedInUsualTime();
    }

    @Override
    public void delete(Operation operation) {
        String[] id = operation.physicalId().split("/", 2);
        BooleanSupplier gone = () -> !eks.state.clusters.containsKey(id[0])
                || !eks.nodegroups().list(id[0]).contains(id[1]);
        if (gone.getAsBoolean()) {
            operation.succeed();
        } else {
            eks.nodegroups().delete(id[0], id[1]);
            StackResources.when(operation, operation.usualTime(), gone, operation::succeed);
        }
    }

    private Nodegroup live(Operation operation) {
        String[] id = operation.physicalId().split("/", 2);
        return eks.nodegroups().describe(id[0], id[1]);
    }
}
