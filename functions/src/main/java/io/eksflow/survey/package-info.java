/** What is read once about the cluster as a whole, for every inspector to start from. */
@NullMarked
package io.eksflow.survey;

import org.jspecify.annotations.NullMarked;
