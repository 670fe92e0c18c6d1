package io.eksflow.sandbox.autoscaling;

import static io.eksflow.sandbox.autoscaling.AutoScaling.require;

import io.eksflow.sandbox.kernel.Behaviour;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import software.amazon.awssdk.services.autoscaling.model.LifecycleState;
import software.amazon.awssdk.services.autoscaling.model.LoadBalancerTargetGroupState;

/** The target groups of Auto Scaling groups. */
public record Attachments(AutoScaling service) {
    public static final Behaviour<Boolean> REFUSES_SECOND_ATTACH =
            Behaviour.flag("autoScalingRefusesSecondAttach", false);
    public static final Behaviour<Boolean> REFUSES_ABSENT_DETACH =
            Behaviour.flag("autoScalingRefusesAbsentDetach", true);

    static final String REMOVING = "Removing";
    private static final Duration ADDING_TAKES = Duration.ofSeconds(5);

    public void attach(String name, Collection<String> arns) {
        GroupState group = service.stateOf(name);
        check(group, arns);
        require(
                !service.kernel.behaviours().isOn(REFUSES_SECOND_ATTACH)
                        || Collections.disjoint(arns, group.servedTargetGroups()),
                "Trying to add Target Groups that are already part of the group");
        for (String arn : arns) {
            if (!group.servedTargetGroups().contains(arn)) {
                group.targetGroups.put(arn, "Adding");
                service.kernel.timeline().after(ADDING_TAKES, () -> {
                    if (group.targetGroups.replace(arn, "Adding", "Added")) {
                        group.staying().stream()
                                .filter(machine -> machine.lifecycle() == LifecycleState.IN_SERVICE)
                                .forEach(machine -> service.balancing.register(arn, machine.id(), name));
                    }
                });
            }
        }
    }

    public void detach(String name, Collection<String> arns) {
        GroupState group = service.stateOf(name);
        require(
                !service.kernel.behaviours().isOn(REFUSES_ABSENT_DETACH)
                        || group.servedTargetGroups().containsAll(arns),
                "Trying to remove Target Groups that are not part of the group");
        for (String arn :
                group.servedTargetGroups().stream().filter(arns::contains).toList()) {
            group.targetGroups.put(arn, REMOVING);
            Duration draining = group.staying().stream()
                    .map(machine -> service.balancing.deregister(arn, machine.id()))
                    .max(Comparator.naturalOrder())
                    .orElse(Duration.ZERO);
            service.kernel
                    .timeline()
                    .after(draining.plus(ADDING_TAKES), () -> group.targetGroups.remove(arn, REMOVING));
        }
        new Fleet(service, group).converge();
    }

    public List<LoadBalancerTargetGroupState> of(String name) {
        return service.stateOf(name).targetGroups.entrySet().stream()
                .map(row -> LoadBalancerTargetGroupState.builder()
                        .loadBalancerTargetGroupARN(row.getKey())
                        .state(row.getValue())
                        .build())
                .toList();
    }

    void check(GroupState group, Collection<String> arns) {
        String vpc = service.ec2.networks().subnet(group.subnets().get(0)).vpcId();
        for (String arn : arns) {
            require(
                    service.balancing.hasTargetGroup(arn),
                    "Provided Target Groups may not be valid. Please ensure they exist and try again.");
            require(
                    service.balancing.takesInstancesOf(arn, vpc),
                    "Provided Target Groups have an invalid target type or VPC. They must be of type instance and in the group's VPC.");
        }
        require(
                Stream.concat(arns.stream(), group.targetGroups.keySet().stream())
                                .distinct()
                                .count()
                        <= 50,
                "An Auto Scaling group may have at most 50 target groups");
    }
}
