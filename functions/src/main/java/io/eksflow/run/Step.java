package io.eksflow.run;

import java.time.Duration;

/**
 * One job of a plan. Each round observes the account, decides, acts at most briefly and returns; the workflow does
 * the waiting. Any round may be repeated or killed after any call, and throttling simply ends the round.
 *
 * @param <W> the record that an inspector planned for it
 */
public interface Step<W extends Record> {
    Class<W> workType();

    /** How long after its first round the step fails, if it is still waiting. */
    Duration deadline();

    Progress advance(W work, StepContext context);
}
