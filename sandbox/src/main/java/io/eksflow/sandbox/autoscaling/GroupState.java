package io.eksflow.sandbox.autoscaling;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import software.amazon.awssdk.services.autoscaling.model.Activity;
import software.amazon.awssdk.services.autoscaling.model.AutoScalingGroup;
import software.amazon.awssdk.services.autoscaling.model.Instance;
import software.amazon.awssdk.services.autoscaling.model.SuspendedProcess;
import software.amazon.awssdk.services.autoscaling.model.TagDescription;

/** One Auto Scaling group. Its machines are oldest first. */
final class GroupState {
    AutoScalingGroup settings;
    Recipe recipe;
    final NavigableMap<String, TagDescription> tags = new TreeMap<>();
    /** Attachment states by ARN. */
    final NavigableMap<String, String> targetGroups = new TreeMap<>();

    final NavigableSet<String> suspended = new TreeSet<>();
    final Map<String, Machine> machines = new LinkedHashMap<>();
    final List<Activity> activities = new ArrayList<>();

    @JsonCreator
    GroupState(@JsonProperty("settings") AutoScalingGroup settings, @JsonProperty("recipe") Recipe recipe) {
        this.settings = settings;
        this.recipe = recipe;
    }

    String name() {
        return settings.autoScalingGroupName();
    }

    List<String> subnets() {
        return List.of(settings.vpcZoneIdentifier().split(",", -1));
    }

    List<Machine> staying() {
        return machines.values().stream().filter(machine -> !machine.leaving()).toList();
    }

    List<String> servedTargetGroups() {
        return targetGroups.keySet().stream()
                .filter(arn -> !Attachments.REMOVING.equals(targetGroups.get(arn)))
                .toList();
    }

    AutoScalingGroup view() {
        return settings.copy(group -> group.tags(tags.values())
                .targetGroupARNs(targetGroups.keySet())
                .suspendedProcesses(suspended.stream()
                        .map(process ->
                                SuspendedProcess.builder().processName(process).build())
                        .toList())
                .instances(machines.values().stream()
                        .map(machine -> Instance.builder()
                                .instanceId(machine.id())
                                .instanceType(machine.recipe().instanceType())
                                .availabilityZone(machine.zone())
                                .lifecycleState(machine.lifecycle())
                                .healthStatus("Healthy")
                                .protectedFromScaleIn(false)
                                .launchTemplate(machine.recipe().template())
                                .build())
                        .toList()));
    }
}
