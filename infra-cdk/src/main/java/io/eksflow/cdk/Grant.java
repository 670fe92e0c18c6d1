package io.eksflow.cdk;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awscdk.services.iam.PolicyDocument;
import software.amazon.awscdk.services.iam.PolicyStatement;

/** One action on some resources, under conditions. */
record Grant(String action, List<String> resources, Map<String, Object> conditions) {
    private record Target(List<String> resources, Map<String, Object> conditions) {}

    static Grant on(String action, String... resources) {
        return new Grant(action, List.of(resources), Map.of());
    }

    Grant when(String operator, String key, Object value) {
        return new Grant(action, resources, Map.of(operator, Map.of(key, value)));
    }

    /** Allows the grants, in one statement for each set of resources and conditions. */
    static PolicyDocument allowing(Stream<Grant> grants) {
        Map<Target, TreeSet<String>> actions = grants.collect(Collectors.groupingBy(
                grant -> new Target(grant.resources(), grant.conditions()),
                LinkedHashMap::new,
                Collectors.mapping(Grant::action, Collectors.toCollection(TreeSet::new))));
        return PolicyDocument.Builder.create()
                .statements(actions.entrySet().stream()
                        .map(entry -> PolicyStatement.Builder.create()
                                .actions(List.copyOf(entry.getValue()))
                                .resources(entry.getKey().resources())
                                .conditions(entry.getKey().conditions())
                                .build())
                        .toList())
                .build();
    }
}
