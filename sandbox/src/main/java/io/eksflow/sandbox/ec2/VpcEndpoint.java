package io.eksflow.sandbox.ec2;

import java.util.List;
import java.util.Map;

/** An endpoint for {@code service}, a short name such as "s3" or "ecr.api". */
public record VpcEndpoint(
        String id,
        String vpcId,
        String service,
        boolean gateway,
        boolean privateDns,
        List<String> routeTableIds,
        Map<String, String> tags)
        implements Tagged {}
