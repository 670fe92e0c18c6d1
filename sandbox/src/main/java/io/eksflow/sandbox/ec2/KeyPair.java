package io.eksflow.sandbox.ec2;

import java.util.Map;

/** An SSH key pair. */
public record KeyPair(String id, String name, Map<String, String> tags) implements Tagged {}
