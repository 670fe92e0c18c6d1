/** EventBridge: buses, rules and patterns. */
@NullMarked
package io.eksflow.sandbox.events;

import org.jspecify.annotations.NullMarked;
