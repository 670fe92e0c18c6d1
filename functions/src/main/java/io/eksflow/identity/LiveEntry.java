package io.eksflow.identity;

import org.jspecify.annotations.Nullable;

/** @param purpose null if we did not make it */
record LiveEntry(String arn, Entry entry, @Nullable Purpose purpose) {}
