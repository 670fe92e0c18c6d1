package io.eksflow.sandbox.cloudformation;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.eksflow.sandbox.kernel.Page;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.cloudformation.model.Change;
import software.amazon.awssdk.services.cloudformation.model.ChangeType;
import software.amazon.awssdk.services.cloudformation.model.DescribeChangeSetResponse;
import software.amazon.awssdk.services.cloudformation.model.Output;
import software.amazon.awssdk.services.cloudformation.model.StackEvent;
import software.amazon.awssdk.services.cloudformation.model.StackResourceDetail;
import software.amazon.awssdk.services.cloudformation.model.StackResourceSummary;
import software.amazon.awssdk.services.cloudformation.model.StackSummary;
import software.amazon.awssdk.services.cloudformation.model.Tag;

/** Stacks as the API describes them. */
final class StackViews {
    /** By template, which would otherwise be parsed for every poll. */
    private static final Map<String, Optional<String>> DESCRIPTIONS = Collections.synchronizedMap(new WeakHashMap<>());

    private StackViews() {}

    /** A listing of all stacks leaves termination protection out; only a stack asked for by name shows it. */
    static software.amazon.awssdk.services.cloudformation.model.Stack described(Stack stack, boolean byName) {
        var view = software.amazon.awssdk.services.cloudformation.model.Stack.builder()
                .stackId(stack.id)
                .stackName(stack.name)
                .stackStatus(stack.status)
                .stackStatusReason(stack.statusReason)
                .description(description(stack))
                .creationTime(stack.createdAt)
                .lastUpdatedTime(stack.updatedAt)
                .deletionTime(stack.deletedAt)
                .roleARN(stack.roleArn)
                .disableRollback(stack.disableRollback)
                .enableTerminationProtection(byName ? stack.terminationProtection : null)
                .capabilitiesWithStrings(stack.settings.capabilities())
                .tags(tags(stack.settings));
        if (!stack.outputs.isEmpty()) {
            view.outputs(stack.outputs.stream()
                    .map(output -> Output.builder()
                            .outputKey(output.key())
                            .outputValue(asciiOnly(output.value()))
                            .description(output.description())
                            .exportName(output.exportName())
                            .build())
                    .toList());
        }
        return view.build();
    }

    static StackSummary summary(Stack stack) {
        return StackSummary.builder()
                .stackId(stack.id)
                .stackName(stack.name)
                .stackStatus(stack.status)
                .stackStatusReason(stack.statusReason)
                .templateDescription(description(stack))
                .creationTime(stack.createdAt)
                .lastUpdatedTime(stack.updatedAt)
                .deletionTime(stack.deletedAt)
                .build();
    }

    static StackEvent event(Stack stack, int index) {
        var event = stack.events.get(index);
        return StackEvent.builder()
                .stackId(stack.id)
                .stackName(stack.name)
                .eventId(event.logicalId() + "-" + event.status() + "-" + index)
                .timestamp(event.at())
                .logicalResourceId(event.logicalId())
                .physicalResourceId(event.physicalId())
                .resourceType(event.type())
                .resourceStatus(event.status())
                .resourceStatusReason(event.reason())
                .clientRequestToken(event.token())
                .build();
    }

    static software.amazon.awssdk.services.cloudformation.model.StackResource resource(
            Stack stack, StackResource resource) {
        return software.amazon.awssdk.services.cloudformation.model.StackResource.builder()
                .stackId(stack.id)
                .stackName(stack.name)
                .logicalResourceId(resource.logicalId)
                .physicalResourceId(resource.physicalId)
                .resourceType(resource.type)
                .resourceStatus(resource.status)
                .resourceStatusReason(resource.statusReason)
                .timestamp(resource.updatedAt)
                .build();
    }

    static StackResourceDetail detail(Stack stack, StackResource resource) {
        var metadata = Template.read(stack.settings.templateBody())
                .path("Resources")
                .path(resource.logicalId)
                .path("Metadata");
        return StackResourceDetail.builder()
                .stackId(stack.id)
                .stackName(stack.name)
                .logicalResourceId(resource.logicalId)
                .physicalResourceId(resource.physicalId)
                .resourceType(resource.type)
                .resourceStatus(resource.status)
                .resourceStatusReason(resource.statusReason)
                .lastUpdatedTimestamp(resource.updatedAt)
                .metadata(metadata.isMissingNode() ? "{}" : metadata.toString())
                .build();
    }

    static StackResourceSummary resourceSummary(StackResource resource) {
        return StackResourceSummary.builder()
                .logicalResourceId(resource.logicalId)
                .physicalResourceId(resource.physicalId)
                .resourceType(resource.type)
                .resourceStatus(resource.status)
                .resourceStatusReason(resource.statusReason)
                .lastUpdatedTimestamp(resource.updatedAt)
                .build();
    }

    static DescribeChangeSetResponse changeSet(Stack stack, ChangeSet changeSet, Page<Difference> page) {
        return DescribeChangeSetResponse.builder()
                .stackId(stack.id)
                .stackName(stack.name)
                .changeSetId(changeSet.id)
                .changeSetName(changeSet.name)
                .description(changeSet.description)
                .creationTime(changeSet.createdAt)
                .status(changeSet.status)
                .statusReason(changeSet.statusReason)
                .executionStatus(changeSet.execution)
                .capabilitiesWithStrings(changeSet.settings.capabilities())
                .tags(tags(changeSet.settings))
                .changes(page.items().stream().map(StackViews::change).toList())
                .nextToken(page.nextToken())
                .build();
    }

    /** CloudFormation hands back a question mark for each character of a template or output outside ASCII. */
    static String asciiOnly(String text) {
        return new String(text.getBytes(US_ASCII), US_ASCII);
    }

    private static Change change(Difference difference) {
        return Change.builder()
                .type(ChangeType.RESOURCE)
                .resourceChange(change -> change.action(difference.action())
                        .logicalResourceId(difference.logicalId())
                        .physicalResourceId(difference.physicalId())
                        .resourceType(difference.type())
                        .replacement(difference.replacement())
                        .scopeWithStrings(difference.scope()))
                .build();
    }

    private static List<Tag> tags(Stack.Settings settings) {
        return settings.tags().entrySet().stream()
                .map(tag ->
                        Tag.builder().key(tag.getKey()).value(tag.getValue()).build())
                .toList();
    }

    private static @Nullable String description(Stack stack) {
        return DESCRIPTIONS
                .computeIfAbsent(
                        stack.settings.templateBody(),
                        body -> Optional.ofNullable(
                                Template.read(body).path("Description").textValue()))
                .orElse(null);
    }
}
