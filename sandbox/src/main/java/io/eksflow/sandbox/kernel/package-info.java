/** What every simulated service stands on: virtual time, the call gate, faults, IDs and errors. */
@NullMarked
package io.eksflow.sandbox.kernel;

import org.jspecify.annotations.NullMarked;
