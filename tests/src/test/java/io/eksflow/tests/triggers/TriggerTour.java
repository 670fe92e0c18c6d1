package io.eksflow.tests.triggers;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.runtime.Handlers;
import io.eksflow.runtime.Json;
import io.eksflow.sandbox.kernel.Fault;
import io.eksflow.tests.World;
import java.time.Duration;
import java.util.List;

/** Gives every handler of the ways in something to do, for benchmarks. */
public final class TriggerTour {
    private TriggerTour() {}

    public static void run(World world) {
        var wiring = new Wiring(world);
        JsonNode entry =
                Json.read(World.file("events/put-events.json"), JsonNode.class).get(0);
        world.sandbox()
                .events()
                .publish(
                        entry.get("EventBusName").asText(),
                        entry.get("Source").asText(),
                        entry.get("DetailType").asText(),
                        List.of(),
                        Json.read(entry.get("Detail").asText(), JsonNode.class));
        wiring.settle();

        var stack = new OwningStack(world, wiring, "tour");
        stack.create("Fine", Configs.request(Configs.named("fine"))).succeeds();
        for (Handlers broken : List.of(Handlers.WATCH_RUN, Handlers.RECEIVE_RESOURCE_REQUEST)) {

            world.faults().clear();
            world.faults()
                    .inject(Fault.KILLED, attempt -> attempt.caller().name().equals(broken.simpleName()))
                    .always();
            stack.create("Unlucky", Configs.request(Configs.named("fine"))).answer();
        }
        world.faults().clear();
        var stopped = world.start(Configs.request(Configs.named("stopped")).toString());
        world.sleep(Duration.ofMinutes(1));
        world.sandbox().stepFunctions().stop(stopped, null, null);
        wiring.settle();
    }
}
