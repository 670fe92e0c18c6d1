/** Simulated IAM: roles, policies, instance profiles and OIDC providers. */
@NullMarked
package io.eksflow.sandbox.iam;

import org.jspecify.annotations.NullMarked;
