package io.eksflow.network;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The VPC and subnets that a cluster has, or will have. */
public record Network(@Nullable String vpcId, List<String> zones) {}
