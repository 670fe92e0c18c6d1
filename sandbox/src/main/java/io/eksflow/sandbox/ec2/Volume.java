package io.eksflow.sandbox.ec2;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An EBS volume that a test has added. Instances get none of their own.
 *
 * @param instanceId null when it is available
 */
public record Volume(String id, @Nullable String instanceId, boolean deleteOnTermination, Map<String, String> tags)
        implements Tagged {}
