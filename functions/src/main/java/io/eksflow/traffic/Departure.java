package io.eksflow.traffic;

import java.util.List;

/**
 * The target groups that a nodegroup leaves.
 *
 * @param successors what must be healthy before it does
 */
public record Departure(
        String nodegroup, List<String> scalingGroups, List<String> arns, List<AwaitHealthyTargets.Wanted> successors) {}
