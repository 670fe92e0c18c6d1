/** The one result of a run, and how it is put together. */
@NullMarked
package io.eksflow.report;

import org.jspecify.annotations.NullMarked;
