package io.eksflow.sandbox.ec2;

import java.util.Map;

/**
 * A route table.
 *
 * @param routes target ID by destination, without the local routes
 * @param associations subnet ID by association ID
 */
public record RouteTable(
        String id,
        String vpcId,
        boolean main,
        Map<String, String> routes,
        Map<String, String> associations,
        Map<String, String> tags)
        implements Tagged {}
