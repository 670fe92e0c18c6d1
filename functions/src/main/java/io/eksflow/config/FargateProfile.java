package io.eksflow.config;

import io.eksflow.config.field.AtMost;
import io.eksflow.config.field.Format;
import io.eksflow.config.field.Is;
import io.eksflow.config.field.Required;
import io.eksflow.config.field.UnsupportedFields;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which pods run on Fargate. */
@UnsupportedFields({"status"})
public record FargateProfile(
        @Required @Is(Format.CLUSTER_NAME) String name,
        @Required @AtMost(5) List<Selector> selectors,
        @Is(Format.ROLE_ARN) @Nullable String podExecutionRoleARN,
        @Is(Format.SUBNET_ID) List<String> subnets,
        Map<String, String> tags) {

    public record Selector(
            @Required String namespace, @AtMost(5) Map<String, String> labels) {}
}
