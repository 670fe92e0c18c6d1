/** Starting runs, following them and reading what they left. */
@NullMarked
package io.eksflow.cli.runs;

import org.jspecify.annotations.NullMarked;
