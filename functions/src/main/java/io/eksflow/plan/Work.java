package io.eksflow.plan;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.runtime.Handlers;
import java.util.List;

/**
 * What one step is to do for one item.
 *
 * @param label names the step to people, such as "nodegroup web"
 * @param detail the step's own work record; it goes into the plan's digest, so it must be the same for the same account
 * @param changes what the plan shows for it; none for a step that only waits or checks
 */
public record Work(Lane lane, String key, Handlers step, String label, JsonNode detail, List<Change> changes) {
    public String id() {
        return key + "." + step.simpleName();
    }
}
