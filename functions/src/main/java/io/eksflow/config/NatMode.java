package io.eksflow.config;

import com.fasterxml.jackson.annotation.JsonValue;

/** How private subnets reach the internet. */
public enum NatMode {
    SINGLE("Single"),
    HIGHLY_AVAILABLE("HighlyAvailable"),
    DISABLE("Disable");

    private final String spelling;

    NatMode(String spelling) {
        this.spelling = spelling;
    }

    @JsonValue
    @Override
    public String toString() {
        return spelling;
    }
}
