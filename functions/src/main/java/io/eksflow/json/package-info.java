/** Records to JSON and back. Jackson's mapper would do it, but loading that takes a third of a cold start. */
@NullMarked
package io.eksflow.json;

import org.jspecify.annotations.NullMarked;
