package io.eksflow.sandbox.ec2;

import java.util.Map;

/** A placement group. */
public record PlacementGroup(String id, String name, String strategy, Map<String, String> tags) implements Tagged {}
