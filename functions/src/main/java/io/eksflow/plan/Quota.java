package io.eksflow.plan;

/** The account limits that are checked before anything is written. */
public enum Quota {
    ELASTIC_IPS,
    VPCS,
    MANAGED_NODEGROUPS,
    STACKS
}
