package io.eksflow.plan;

import io.eksflow.runtime.Hashes;
import java.time.Duration;

/** A place in the workflows where items go side by side, in the order in which a run reaches them. */
public enum Lane {
    ADDRESSES("address"),
    /** The cluster itself: one item, whose steps are states of the main and remove workflows. */
    CLUSTER("cluster"),
    NODE_ROLES("node-role"),
    ADDON_UPGRADES("addon-upgrade"),
    KUBERNETES_ACCESS("own-access"),
    ACCESS_ENTRIES("access"),
    SERVICE_ACCOUNTS("account"),
    POD_IDENTITIES("pod-identity"),
    EARLY_ADDONS("early-addon"),
    NODEGROUPS("nodegroup"),
    OUTPOSTS("outposts"),
    OUTPOST_NODEGROUPS("outpost-group"),
    LATE_ADDONS("addon"),
    DETACHMENTS("detach"),
    NODEGROUP_REMOVALS("remove-nodegroup"),
    ADDON_REMOVALS("remove-addon"),
    SERVICE_ACCOUNT_REMOVALS("remove-account"),
    POD_IDENTITY_REMOVALS("remove-pod-identity"),
    ACCESS_REMOVALS("remove-access"),
    ADDRESS_REMOVALS("release"),
    /** Runs only after a failure, to take away what this run left unfinished. */
    DEBRIS("debris");

    /** With a run's prefix and a hyphen, this fills the 80 characters of an execution's name. */
    private static final int KEY_LENGTH = 50;

    private final String slug;

    Lane(String slug) {
        this.slug = slug;
    }

    /** An underscore never occurs in a slug, so no two lanes can make the same key. */
    public String keyOf(String item) {
        return this == CLUSTER ? slug : slug + "_" + Hashes.safeName(item, KEY_LENGTH - slug.length() - 1);
    }

    /** Node roles are a head start that the nodegroup's own step makes up for, so a run can succeed without them. */
    public boolean isRequired() {
        return this != NODE_ROLES && this != DEBRIS;
    }

    /** Nothing waits for node roles until the control plane is up. */
    public Duration leastPause() {
        return this == NODE_ROLES ? Duration.ofSeconds(20) : Duration.ZERO;
    }
}
