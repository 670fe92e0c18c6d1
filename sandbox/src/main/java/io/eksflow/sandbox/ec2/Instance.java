package io.eksflow.sandbox.ec2;

import java.time.Instant;
import java.util.Map;

/** A running instance. Terminated ones are forgotten. */
public record Instance(
        String id,
        String type,
        String imageId,
        String subnetId,
        String interfaceId,
        String privateIp,
        String privateDnsName,
        Instant launchedAt,
        Map<String, String> tags)
        implements Tagged {}
