package io.eksflow.sandbox.ec2;

import java.util.Map;

/** An EC2 resource. Its tag map is live: changing it changes the resource. */
public interface Tagged {
    String id();

    Map<String, String> tags();
}
