package io.eksflow.outpost;

/** The ranges of the two new subnets. Their IPv6 slices matter only in a VPC that has IPv6. */
public record OutpostCidrs(String publicCidr, String privateCidr, int publicSlice, int privateSlice) {}
