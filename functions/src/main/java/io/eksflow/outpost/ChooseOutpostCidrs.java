package io.eksflow.outpost;

import io.eksflow.run.Progress;
import io.eksflow.run.RunRecords;
import io.eksflow.run.StepContext;
import io.eksflow.runtime.Platform;
import io.eksflow.runtime.StepFailed;

/** Chooses the two ranges from the VPC as it is now, and stops the run if they are not the ones that the plan showed. */
public final class ChooseOutpostCidrs implements ExtensionStep {
    private final Platform platform;

    public ChooseOutpostCidrs(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Progress advance(PlannedExtension work, StepContext context) {
        RunRecords records = new RunRecords(platform, context.run());
        VpcLayout vpc = records.require(VpcLayout.class);
        OutpostCidrs chosen = CidrChoice.in(vpc).orElseThrow(() -> new StepFailed(CidrChoice.whyNothingFits(vpc)));
        if (!chosen.equals(work.cidrs())) {
            throw new StepFailed(
                    "the VPC's subnets changed after the plan was made, and the Outpost would now get %s and %s; submit the request again"
                            .formatted(chosen.publicCidr(), chosen.privateCidr()));
        }
        records.put(chosen);
        return Progress.done();
    }
}
