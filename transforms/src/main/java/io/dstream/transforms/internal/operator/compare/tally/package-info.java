/** Finds, counts and words the differences between rows that have been paired. */
@NullMarked
package io.dstream.transforms.internal.operator.compare.tally;

import org.jspecify.annotations.NullMarked;
