/** CloudWatch Logs groups and their retention. */
@NullMarked
package io.eksflow.sandbox.logs;

import org.jspecify.annotations.NullMarked;
