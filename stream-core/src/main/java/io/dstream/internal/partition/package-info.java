/**
 * Spills rows by partition, and merges the results of the partitions back into order.
 *
 * <p>All partitions lie in one file as chains of pages, so no index grows in memory.
 */
@NullMarked
package io.dstream.internal.partition;

import org.jspecify.annotations.NullMarked;
