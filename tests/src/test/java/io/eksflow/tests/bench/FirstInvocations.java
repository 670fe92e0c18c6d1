package io.eksflow.tests.bench;

import io.eksflow.runtime.Handlers;
import io.eksflow.sandbox.cloudformation.Mishaps;
import io.eksflow.sandbox.lambda.Invocation;
import io.eksflow.tests.Option;
import io.eksflow.tests.World;
import io.eksflow.tests.triggers.TriggerTour;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Each handler's first input in a sandbox life cycle that uses them all, with what the bucket held at the time. */
final class FirstInvocations {
    record First(String input, Map<String, String> bucket) {}

    private static final String FILE = """
      apiVersion: eksctl.io/v1alpha5
      kind: ClusterConfig
      metadata: {name: demo, region: us-west-2, tags: {round: "%1$d"}}
      cloudWatch: {clusterLogging: {enableTypes: [%2$s], logRetentionInDays: 7}}
      managedNodeGroups:
        - {name: web, maxSize: %1$d0, propagateASGTags: true, updateConfig: {maxUnavailable: %1$d}}
      """;
    private static final String PRUNED_LATER = """
      nodeGroups:
        - {name: own}
        - {name: plant, privateNetworking: true, outpostARN: "arn:aws:outposts:us-west-2:111122223333:outpost/op-0123456789abcdef0"}
      accessConfig: {accessEntries: [{principalARN: "arn:aws:iam::111122223333:role/team", kubernetesGroups: [team]}]}
      addons: [{name: eks-pod-identity-agent}]
      fargateProfiles: [{name: jobs, selectors: [{namespace: jobs}]}]
      iam:
        withOIDC: true
        serviceAccounts: [{metadata: {name: scaler}, wellKnownPolicies: {autoScaler: true}}]
        podIdentityAssociations: [{namespace: shop, serviceAccountName: dns, wellKnownPolicies: {externalDNS: true}}]
      """;

    private final World world;
    private final Map<String, Map<String, String>> buckets = new HashMap<>();

    FirstInvocations(World world) {
        this.world = world;
    }

    Map<Handlers, First> record() {
        world.kernel().observe(call -> buckets.computeIfAbsent(call.caller().name(), unused -> bucketNow()));
        world.succeeds(world.apply(FILE.formatted(1, "api") + PRUNED_LATER));
        world.succeeds(world.apply(FILE.formatted(2, "audit") + PRUNED_LATER, Option.allowDisruption()));
        String pruned = FILE.formatted(2, "audit") + "iam: {withOIDC: true}";
        world.succeeds(world.apply(pruned, Option.prune()));
        world.succeeds(world.delete(pruned));

        String traffic = World.file("examples/target-groups.yaml") + "addresses: [{name: partner}]\n";
        world.account()
                .cloudFormation()
                .mishaps()
                .fail(Mishaps.on(Mishaps.Verb.CREATE, "-nodegroup-green", "ManagedNodeGroup"), "no capacity");
        world.apply(traffic);
        world.succeeds(world.apply(traffic));
        world.succeeds(world.apply(traffic.replace("- nodeGroup: blue", "- nodeGroup: green")));
        world.succeeds(world.delete(traffic));
        TriggerTour.run(world);

        Map<Handlers, First> firsts = new EnumMap<>(Handlers.class);
        for (Handlers handler : Handlers.values()) {
            Invocation first = world.sandbox().lambda().invocations().stream()
                    .filter(invocation -> invocation.function().endsWith(handler.simpleName()))
                    .min(Comparator.comparing(Invocation::start))
                    .orElseThrow(() -> new IllegalStateException("this life cycle never invokes " + handler));
            firsts.put(handler, new First(first.payload(), buckets.getOrDefault(handler.simpleName(), Map.of())));
        }
        return firsts;
    }

    private Map<String, String> bucketNow() {
        return world.sandbox().s3().objects(world.deployment().bucket()).entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, object -> object.getValue().body()));
    }
}
