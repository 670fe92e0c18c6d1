package io.eksflow.sandbox.cloudformation;

import com.fasterxml.jackson.databind.JsonNode;
import io.eksflow.sandbox.kernel.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.cloudformation.model.ResourceStatus;

/** One physical resource of a stack, with what it was last asked to be. */
public final class StackResource {
    public String logicalId = "";
    public String type = "";
    public @Nullable String physicalId;
    public ResourceStatus status = ResourceStatus.CREATE_IN_PROGRESS;
    public @Nullable String statusReason;
    public Instant updatedAt = Instant.EPOCH;
    public JsonNode properties = Json.object();
    public Map<String, String> stackTags = Map.of();
    public final Map<String, JsonNode> attributes = new TreeMap<>();

    /** Logical IDs of the resources that must outlive this one. */
    public List<String> needs = List.of();

    public boolean retained;
}
