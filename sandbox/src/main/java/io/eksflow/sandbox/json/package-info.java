/** Converts the SDK's model objects to and from JSON, under AWS's own field names. */
@NullMarked
package io.eksflow.sandbox.json;

import org.jspecify.annotations.NullMarked;
