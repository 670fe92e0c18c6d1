package io.eksflow.sandbox.ec2;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An internet gateway, attached to {@code vpcId} if that is set. */
public record InternetGateway(String id, @Nullable String vpcId, Map<String, String> tags) implements Tagged {}
