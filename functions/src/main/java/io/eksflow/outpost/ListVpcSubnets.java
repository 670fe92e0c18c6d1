package io.eksflow.outpost;

import io.eksflow.run.Progress;
import io.eksflow.run.RunRecords;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import io.eksflow.stack.Stack;
import io.eksflow.stack.Stacks;

/** Records every block and subnet of the cluster's VPC. */
public final class ListVpcSubnets implements ExtensionStep {
    private final Platform platform;

    public ListVpcSubnets(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Progress advance(PlannedExtension work, StepContext context) {
        Stacks stacks = new Stacks(platform);
        Stack stack = stacks.require(work.stackName());
        if (stack.condition() == Stack.Condition.BUSY) {
            return Progress.waiting("stack " + stack.name() + " is " + stack.status());
        }
        new RunRecords(platform, context.run())
                .put(new VpcReader(platform.aws()).layoutOf(stack, new VpcTemplate(stacks.templateOf(stack))));
        return Progress.done();
    }
}
