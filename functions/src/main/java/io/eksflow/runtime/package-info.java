/** What every handler runs on: JSON, AWS clients, the bucket, errors and logs. */
@NullMarked
package io.eksflow.runtime;

import org.jspecify.annotations.NullMarked;
