/** A run in progress: the state that workflows carry, its records, and the protocol of a step. */
@NullMarked
package io.eksflow.run;

import org.jspecify.annotations.NullMarked;
