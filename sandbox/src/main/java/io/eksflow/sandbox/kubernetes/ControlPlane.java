package io.eksflow.sandbox.kubernetes;

/** What the API server needs to know of the cluster it serves. */
public interface ControlPlane {
    String name();

    /** Base64 of the PEM, as DescribeCluster gives it. */
    String certificateAuthority();

    /** Whether a caller outside the VPC, with no fixed address, gets a connection. */
    boolean openToTheInternet();

    boolean authenticates(String principalArn);

    boolean authorizes(String principalArn, ApiRequest request);

    ClusterObjects objects();
}
