/** What a run will do: the work that inspectors find, and its order. */
@NullMarked
package io.eksflow.plan;

import org.jspecify.annotations.NullMarked;
