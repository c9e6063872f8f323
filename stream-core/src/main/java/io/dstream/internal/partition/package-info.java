/** Spills rows by partition, and merges the results of the partitions back into order. */
@NullMarked
package io.dstream.internal.partition;

import org.jspecify.annotations.NullMarked;
