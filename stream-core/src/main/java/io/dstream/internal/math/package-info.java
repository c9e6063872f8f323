/** Sums and variances of floats that lose as few digits as they can. */
@NullMarked
package io.dstream.internal.math;

import org.jspecify.annotations.NullMarked;
