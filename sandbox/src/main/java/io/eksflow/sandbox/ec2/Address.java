package io.eksflow.sandbox.ec2;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An Elastic IP, whose {@code id} is the allocation ID. */
public record Address(
        String id,
        String publicIp,
        @Nullable String associationId,
        @Nullable String interfaceId,
        Map<String, String> tags)
        implements Tagged {}
