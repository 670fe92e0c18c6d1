/** S3: objects with conditional writes, and the presigned URLs that receive custom resource responses. */
@NullMarked
package io.eksflow.sandbox.s3;

import org.jspecify.annotations.NullMarked;
