package io.eksflow.sandbox.ec2;

/** A machine image, whose {@code architecture} is "x86_64" or "arm64". */
public record Image(String id, String name, String architecture, String rootDevice, int rootGib) {}
