/** Assembles the resource services into one account that can be seeded, saved and dumped. */
@NullMarked
package io.eksflow.sandbox.account;

import org.jspecify.annotations.NullMarked;
