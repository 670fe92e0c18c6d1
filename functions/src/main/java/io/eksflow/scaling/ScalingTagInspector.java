package io.eksflow.scaling;

import io.eksflow.config.NodeGroup;
import io.eksflow.config.Scope;
import io.eksflow.plan.Change;
import io.eksflow.plan.Findings;
import io.eksflow.plan.Inspector;
import io.eksflow.runtime.Handlers;
import io.eksflow.runtime.Platform;
import io.eksflow.stack.TemplateDiff;
import io.eksflow.survey.Survey;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;

/** Plans {@code propagateASGTags}. */
public final class ScalingTagInspector implements Inspector {
    /** The groups without propagation, which need a look only if they once had it. No group can have this name. */
    private static final String THE_REST = "(without propagation)";

    private static final String KIND = "scaling group tags";

    private final Platform platform;
    private final Survey survey;

    public ScalingTagInspector(Platform platform, Survey survey) {
        this.platform = platform;
        this.survey = survey;
    }

    @Override
    public List<String> items() {
        if (!survey.covers(Scope.NODEGROUPS) || survey.deleting()) {
            return List.of();
        }
        return survey.config().allNodeGroups().stream()
                .filter(group -> group.propagateASGTags() || survey.cluster() != null)
                .map(group -> group.propagateASGTags() ? group.name() : THE_REST)
                .distinct()
                .toList();
    }

    @Override
    public void inspect(String item, Findings findings) {
        if (!item.equals(THE_REST)) {
            inspect(survey.config().nodeGroup(item).orElseThrow(), findings);
            return;
        }
        List<String> recorded = WrittenTags.keysIn(platform.bucket(), survey.clusterName());
        survey.config().allNodeGroups().stream()
                .filter(group -> !group.propagateASGTags()
                        && recorded.contains(WrittenTags.keyOf(survey.clusterName(), group.name())))
                .forEach(group -> inspect(group, findings));
    }

    private void inspect(NodeGroup group, Findings findings) {
        String path = group.path() + ".propagateASGTags";
        SortedMap<String, String> wanted = PropagatedTags.of(survey.config(), group);
        wanted.keySet().stream()
                .filter(key -> key.length() > PropagatedTags.MAX_KEY_LENGTH)
                .forEach(key -> findings.refuse(
                        path,
                        "the tag key %s has %d characters, and the limit is %d; shorten the label or taint"
                                .formatted(key, key.length(), PropagatedTags.MAX_KEY_LENGTH)));
        Presence presence = Presence.of(platform, survey, group.name());
        if (presence instanceof Presence.Coming coming && !wanted.isEmpty()) {
            Map<String, String> initial = new HashMap<>();
            PropagatedTags.keysAtCreation(survey.config(), group).forEach(key -> initial.put(key, ""));
            new WrittenTags(Map.of())
                    .excessOn(new ScalingGroup(group.name(), initial, Set.of(), 0, List.of(), List.of()), wanted)
                    .ifPresent(excess -> findings.refuse(path, excess));
            plan(
                    group,
                    coming.group(),
                    wanted,
                    findings,
                    Change.create(KIND, group.name()).with(TemplateDiff.ofTags(Map.of(), wanted)));
        } else if (presence instanceof Presence.Running running) {
            List<Change.Field> fields = differences(running.group(), wanted, path, findings);
            if (!fields.isEmpty()) {
                plan(group, running.group(), wanted, findings, Change.update(KIND, group.name(), fields));
            } else if (running.stackMayChange() && !wanted.isEmpty()) {
                plan(group, running.group(), wanted, findings);
            }
        } else if (presence instanceof Presence.Missing missing && !wanted.isEmpty()) {
            findings.refuse(path, missing.reason());
        }
    }

    private List<Change.Field> differences(
            NodegroupRef nodegroup, Map<String, String> wanted, String path, Findings findings) {
        WrittenTags written = WrittenTags.read(platform.bucket(), survey.clusterName(), nodegroup.name());
        List<ScalingGroup> groups = new ScalingGroups(platform).of(survey.clusterName(), nodegroup);
        if (groups.isEmpty()) {
            return TemplateDiff.ofTags(Map.of(), wanted);
        }
        Set<Change.Field> fields = new LinkedHashSet<>();
        for (ScalingGroup group : groups) {
            written.excessOn(group, wanted).ifPresent(excess -> findings.refuse(path, excess));
            Map<String, String> after = new HashMap<>(group.tags());
            written.obsoleteOn(group, wanted).forEach(after::remove);
            after.putAll(wanted);
            fields.addAll(TemplateDiff.ofTags(group.tags(), after));
        }
        return List.copyOf(fields);
    }

    private static void plan(
            NodeGroup group, NodegroupRef nodegroup, Map<String, String> wanted, Findings findings, Change... changes) {
        findings.plan(
                NodegroupLanes.of(group),
                group.name(),
                Handlers.TAG_SCALING_GROUPS,
                "scaling group tags of " + group.name(),
                new TagScalingGroups.Wanted(nodegroup, wanted),
                changes);
    }
}
