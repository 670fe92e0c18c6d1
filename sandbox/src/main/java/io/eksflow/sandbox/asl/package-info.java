/** The Amazon States Language in JSONPath mode: definitions, paths, templates and choice rules. */
@NullMarked
package io.eksflow.sandbox.asl;

import org.jspecify.annotations.NullMarked;
