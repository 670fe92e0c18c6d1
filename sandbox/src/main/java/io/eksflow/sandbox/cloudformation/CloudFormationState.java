package io.eksflow.sandbox.cloudformation;

import java.util.ArrayList;
import java.util.List;

/** Everything that CloudFormation saves. */
public final class CloudFormationState {
    /** Oldest first, deleted ones included. */
    public final List<Stack> stacks = new ArrayList<>();
}
