package io.eksflow.sandbox.eks;

import software.amazon.awssdk.services.eks.EksClient;

/** A part of the EKS client, which is too wide for one file. */
interface GatedCalls extends EksClient {
    Gate gate();

    default Eks eks() {
        return gate().eks();
    }
}
