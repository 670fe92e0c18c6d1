/** The rules that span several fields, by subject, and the record of what a reading has found. */
@NullMarked
package io.eksflow.config.check;

import org.jspecify.annotations.NullMarked;
