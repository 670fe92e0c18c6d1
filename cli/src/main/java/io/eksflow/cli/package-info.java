/** The commands, their flags and their exit codes. */
@NullMarked
package io.eksflow.cli;

import org.jspecify.annotations.NullMarked;
