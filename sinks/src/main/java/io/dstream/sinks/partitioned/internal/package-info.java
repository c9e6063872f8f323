/** Writes the files of each partition, and merges them with what the folder held. */
@NullMarked
package io.dstream.sinks.partitioned.internal;

import org.jspecify.annotations.NullMarked;
