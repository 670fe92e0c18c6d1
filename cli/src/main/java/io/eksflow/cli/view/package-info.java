/** What the user sees: text, progress lines and the timeline picture. */
@NullMarked
package io.eksflow.cli.view;

import org.jspecify.annotations.NullMarked;
