/** Puts the shipped workflows and the real handlers into a sandbox. */
@NullMarked
package io.eksflow.cli.sandbox;

import org.jspecify.annotations.NullMarked;
