/** Step Functions: Standard workflows, their interpreter and their API. */
@NullMarked
package io.eksflow.sandbox.states;

import org.jspecify.annotations.NullMarked;
