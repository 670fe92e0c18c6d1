/** Simulated EC2: networks, addresses, instances and the catalogue of types and images. */
@NullMarked
package io.eksflow.sandbox.ec2;

import org.jspecify.annotations.NullMarked;
