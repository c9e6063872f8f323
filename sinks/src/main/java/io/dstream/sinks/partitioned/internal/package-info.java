/**
 * Writes the files of each partition, and merges them with what the folder held.
 *
 * <p>The rows are sorted by key, so only one file is open at a time.
 */
@NullMarked
package io.dstream.sinks.partitioned.internal;

import org.jspecify.annotations.NullMarked;
