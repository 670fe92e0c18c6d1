package io.eksflow.sandbox.ec2;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/** A launch template. Version n is element n - 1, held under the API's field names. */
public record LaunchTemplate(
        String id, String name, int defaultVersion, List<JsonNode> versions, Map<String, String> tags)
        implements Tagged {}
