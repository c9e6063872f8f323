/** Writes a table as folders of {@code COL=value} folders. */
@NullMarked
package io.dstream.sinks.partitioned;

import org.jspecify.annotations.NullMarked;
