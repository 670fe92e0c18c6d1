/** The config file as immutable records, named after eksctl's fields, and the entry point that reads it. */
@NullMarked
package io.eksflow.config;

import org.jspecify.annotations.NullMarked;
