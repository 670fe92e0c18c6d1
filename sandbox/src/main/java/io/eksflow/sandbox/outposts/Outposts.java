package io.eksflow.sandbox.outposts;

import io.eksflow.sandbox.kernel.Calls;
import io.eksflow.sandbox.kernel.Kernel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import software.amazon.awssdk.services.outposts.OutpostsClient;

/** The Outposts that this account can use. */
public final class Outposts {
    /** One rack and the instance types it has capacity for. */
    public record Rack(String arn, String zone, String zoneId, List<String> instanceTypes) {
        public String id() {
            return arn.substring(arn.lastIndexOf('/') + 1);
        }
    }

    /** Racks by Outpost ID. */
    public record State(Map<String, Rack> racks) {
        public State() {
            this(new TreeMap<>());
        }
    }

    public static final List<String> USUAL_TYPES = List.of(
            "c5.2xlarge",
            "c5.large",
            "c5.xlarge",
            "g4dn.xlarge",
            "m5.2xlarge",
            "m5.large",
            "m5.xlarge",
            "m5d.large",
            "r5.large");

    private final Kernel kernel;
    private final State state;

    public Outposts(Kernel kernel, State state) {
        this.kernel = kernel;
        this.state = state;
    }

    public void put(Rack rack) {
        state.racks().put(rack.id(), rack);
    }

    public Optional<Rack> find(String idOrArn) {
        return state.racks().values().stream()
                .filter(rack -> rack.id().equals(idOrArn) || rack.arn().equals(idOrArn))
                .findFirst();
    }

    public OutpostsClient client(Calls calls) {
        return new SandboxOutpostsClient(this, kernel, calls);
    }
}
