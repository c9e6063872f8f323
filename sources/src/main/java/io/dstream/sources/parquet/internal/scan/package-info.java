/**
 * Reads the leaves of row groups in parallel, and assembles chunks of them.
 *
 * <p>Work is divided by page, because a row group is too large for a morsel. Text keeps its dictionary codes, for
 * {@code CodedKeys} and {@code EntryResults}. Nested leaves and oversized pages are read in order by a
 * {@code LeafReader}. A page or a dictionary beyond its share of memory goes to a {@code ScratchFile}, so that no
 * decompressor stays open for each column.
 */
@NullMarked
package io.dstream.sources.parquet.internal.scan;

import org.jspecify.annotations.NullMarked;
