package io.eksflow.cluster;

import io.eksflow.plan.Change;
import io.eksflow.plan.Findings;
import io.eksflow.plan.Lane;
import io.eksflow.run.Progress;
import io.eksflow.run.Step;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.AwsErrors;
import io.eksflow.runtime.Handlers;
import io.eksflow.runtime.Platform;
import io.eksflow.survey.Survey;
import java.time.Duration;
import java.util.List;
import software.amazon.awssdk.services.cloudwatchlogs.model.LogGroup;

/** Sets how long the control plane's logs are kept. A file that gives no period leaves the present one. */
public final class SetLogRetention implements Step<SetLogRetention.Retention> {
    record Retention(int days) {}

    private final Platform platform;

    public SetLogRetention(Platform platform) {
        this.platform = platform;
    }

    public static String logGroupOf(String cluster) {
        return "/aws/eks/" + cluster + "/cluster";
    }

    static void inspect(Platform platform, Survey survey, Findings findings) {
        Integer days = survey.config().cloudWatch().clusterLogging().logRetentionInDays();
        if (days == null) {
            return;
        }
        String name = logGroupOf(survey.clusterName());
        Integer live =
                platform.aws().logs().describeLogGroupsPaginator(r -> r.logGroupNamePrefix(name)).logGroups().stream()
                        .filter(group -> group.logGroupName().equals(name))
                        .findFirst()
                        .map(LogGroup::retentionInDays)
                        .orElse(null);
        Change.Field.ifDifferent("logRetentionInDays", live, days).ifPresent(field -> {
            if (survey.guest()) {
                findings.warn("log group " + name + " is not kept for " + days
                        + " days; left as it is, since eksflow did not make this cluster");
            } else {
                findings.plan(
                        Lane.CLUSTER,
                        survey.clusterName(),
                        Handlers.SET_LOG_RETENTION,
                        "log retention",
                        new Retention(days),
                        Change.update("log group", name, List.of(field)));
            }
        });
    }

    @Override
    public Class<Retention> workType() {
        return Retention.class;
    }

    @Override
    public Duration deadline() {
        return Duration.ofMinutes(10);
    }

    @Override
    public Progress advance(Retention work, StepContext context) {
        String name = logGroupOf(context.cluster());
        var logs = platform.aws().logs();
        // EKS makes the group when it first has something to write, which may be later than this.
        AwsErrors.unless(AwsErrors.Outcome.CONFLICT, () -> logs.createLogGroup(r -> r.logGroupName(name)));
        return AwsErrors.ifFound(() -> logs.putRetentionPolicy(
                                r -> r.logGroupName(name).retentionInDays(work.days())))
                        .isPresent()
                ? Progress.done()
                : Progress.waiting("CloudWatch does not show log group " + name);
    }
}
