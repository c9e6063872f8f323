/** Runs a function of the user's on each segment, on all threads. */
@NullMarked
package io.dstream.transforms.internal.operator.parallel;

import org.jspecify.annotations.NullMarked;
