package io.eksflow.request;

import com.fasterxml.jackson.annotation.JsonProperty;

public enum Action {
    @JsonProperty("apply")
    APPLY,
    @JsonProperty("plan")
    PLAN,
    @JsonProperty("delete")
    DELETE,
    /** The CLI's offline check. No request may ask for it. */
    @JsonProperty("validate")
    VALIDATE
}
