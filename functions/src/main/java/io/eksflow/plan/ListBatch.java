package io.eksflow.plan;

import io.eksflow.run.Item;
import io.eksflow.run.Run;
import io.eksflow.run.RunRecords;
import io.eksflow.runtime.Handler;
import io.eksflow.runtime.Platform;
import java.util.List;

/** Gives a fan-out its items, so that the main workflow need not carry them. */
public final class ListBatch implements Handler<ListBatch.Call, List<Item>> {
    public record Call(Run run, Lane lane, int batch) {}

    private final Platform platform;

    public ListBatch(Platform platform) {
        this.platform = platform;
    }

    @Override
    public Class<Call> inputType() {
        return Call.class;
    }

    @Override
    public List<Item> handle(Call call) {
        return new RunRecords(platform, call.run())
                .require(Plan.class).itemsOf(call.lane()).stream()
                        .skip((long) call.batch() * Plan.BATCH_SIZE)
                        .limit(Plan.BATCH_SIZE)
                        .toList();
    }
}
