package io.eksflow.tests.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.eksflow.report.Result;
import io.eksflow.request.Action;
import io.eksflow.run.Status;
import io.eksflow.sandbox.kernel.Call;
import io.eksflow.tests.Option;
import io.eksflow.tests.World;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.RegisterExtension;
import software.amazon.awssdk.services.autoscaling.model.AutoScalingGroup;
import software.amazon.awssdk.services.autoscaling.model.Tag;
import software.amazon.awssdk.services.autoscaling.model.TagDescription;

/** A new sandbox, and the words that these tests share. */
abstract class Scenario {
    static final String TARGET_GROUPS = "arn:aws:elasticloadbalancing:us-west-2:111122223333:targetgroup/";
    static final String WEB = TARGET_GROUPS + "web/0000000000000001";
    static final String API = TARGET_GROUPS + "api/0000000000000002";
    static final String STARTING_VPC = """
            vpc:
              id: vpc-0000000000000000a
              subnets:
                public:
                  us-west-2a: {id: subnet-0000000000000000c}
                  us-west-2b: {id: subnet-0000000000000000d}
            """;

    @RegisterExtension
    final World world = World.create();

    static String demo(String rest) {
        return """
                apiVersion: eksctl.io/v1alpha5
                kind: ClusterConfig
                metadata: {name: demo, region: us-west-2}
                """ + rest;
    }

    static String extras(String rest) {
        return "\n---\napiVersion: eksflow.io/v1alpha1\nkind: ClusterExtras\n" + rest;
    }

    static List<String> lines(Result result) {
        return result.changes().stream()
                .map(change -> change.op().name().toLowerCase(Locale.ROOT) + " " + change.kind() + " " + change.name())
                .toList();
    }

    Result applied(String file, Option... options) {
        return world.succeeds(world.apply(file, options));
    }

    void assertConverged(String file, Option... options) {
        assertThat(applied(file, options).changes()).isEmpty();
        assertThat(world.writes()).isEmpty();
    }

    void assertRefused(Result result, String path, String... words) {
        assertThat(result.status()).as("%s", result.problems()).isEqualTo(Status.REFUSED);
        assertThat(result.problems()).anySatisfy(problem -> {
            assertThat(problem.path()).isEqualTo(path);
            assertThat(problem.message()).contains(words);
        });
        assertThat(world.writes()).isEmpty();
    }

    static void assertFailed(Result result, String... words) {
        assertThat(result.status()).as("%s", result.problems()).isEqualTo(Status.FAILED);
        assertThat(result.summary()).contains(words);
    }

    /** Starts an apply, and stops it just after it has made this call. */
    void stopAfter(String action, String file, Option... options) {
        var execution = world.start(world.request(Action.APPLY, file, options));
        world.runUntil(() -> !world.calls(action).isEmpty());
        world.sandbox().stepFunctions().stop(execution, "Stopped", "by the test");
    }

    Instant timeOf(String action) {
        return world.calls(action).stream()
                .filter(Call::tookEffect)
                .findFirst()
                .orElseThrow()
                .at();
    }

    AutoScalingGroup scalingGroupOf(String nodegroup) {
        return world.account().autoScaling().groups().stream()
                .filter(group -> group.tags().stream()
                        .anyMatch(tag -> tag.key().endsWith("nodegroup-name")
                                && tag.value().equals(nodegroup)))
                .findFirst()
                .orElseThrow();
    }

    Map<String, String> tagsOf(String nodegroup) {
        return scalingGroupOf(nodegroup).tags().stream()
                .collect(Collectors.toMap(TagDescription::key, TagDescription::value));
    }

    void tagByHand(String nodegroup, String key, String value) {
        String group = scalingGroupOf(nodegroup).autoScalingGroupName();
        world.aws()
                .autoScaling()
                .createOrUpdateTags(r -> r.tags(Tag.builder()
                        .resourceType("auto-scaling-group")
                        .resourceId(group)
                        .key(key)
                        .value(value)
                        .propagateAtLaunch(false)
                        .build()));
    }
}
