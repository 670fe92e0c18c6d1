package io.eksflow.sandbox.ec2;

import java.util.List;
import java.util.Map;

/** A VPC. The first of {@code cidrs} is the primary block. */
public record Vpc(
        String id,
        List<String> cidrs,
        List<String> ipv6Cidrs,
        boolean dnsSupport,
        boolean dnsHostnames,
        Map<String, String> tags)
        implements Tagged {}
