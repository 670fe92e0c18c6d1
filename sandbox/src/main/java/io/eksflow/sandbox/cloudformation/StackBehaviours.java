package io.eksflow.sandbox.cloudformation;

import io.eksflow.sandbox.kernel.Behaviour;
import java.time.Duration;

/** Where CloudFormation's documentation leaves room for more than one answer. */
public final class StackBehaviours {
    /** Repeating a call with its token gives the first answer again, and not an "exists" error. */
    public static final Behaviour<Boolean> REPEATED_TOKEN_SUCCEEDS =
            Behaviour.flag("repeatedStackTokenSucceeds", false);

    /** A token stays used after its stack is deleted, for any later stack of that name. */
    public static final Behaviour<Boolean> TOKENS_OUTLIVE_STACK = Behaviour.flag("tokensOutliveStack", false);

    public static final Behaviour<Boolean> DELETE_DURING_CREATE = Behaviour.flag("deleteDuringCreateAccepted", true);
    public static final Behaviour<Boolean> DELETE_OF_MISSING_SUCCEEDS =
            Behaviour.flag("deleteOfMissingStackSucceeds", true);

    /** Deleting a stack whose export is in use is accepted, and the stack then returns to its earlier status. */
    public static final Behaviour<Boolean> BLOCKED_DELETE_FALLS_BACK = Behaviour.flag("blockedDeleteFallsBack", true);

    /** How far DescribeStacks is behind: it may miss a new stack, an update that has begun, or a deletion. */
    public static final Behaviour<Duration> READ_LAG =
            Behaviour.lag("stackReadLag", Duration.ZERO, Duration.ofSeconds(10));

    private StackBehaviours() {}
}
