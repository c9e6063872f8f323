/**
 * Reads folders of {@code COL=value} folders, by {@link io.dstream.sources.partitioned.Partitioned}, and lists of files, by
 * {@link io.dstream.sources.partitioned.FileSequence}. A {@link io.dstream.sources.partitioned.Listing} finds the files.
 */
@NullMarked
package io.dstream.sources.partitioned;

import org.jspecify.annotations.NullMarked;
