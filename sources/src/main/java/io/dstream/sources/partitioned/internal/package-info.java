/**
 * The names and notes of partition folders, and the scan of their files.
 *
 * <p>A folder's types, and the checksum that marks it as ours, are spelt in the names of hidden empty files, because
 * Polars refuses stray files that have contents.
 */
@NullMarked
package io.dstream.sources.partitioned.internal;

import org.jspecify.annotations.NullMarked;
