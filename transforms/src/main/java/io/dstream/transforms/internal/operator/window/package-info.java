/**
 * The step window, and the operator that puts the results of window functions beside their rows.
 *
 * <p>Without keys there is one state, and so one turn. Short frames of rows and near lags avoid it, by lanes that overlap.
 *
 * <p>When the states of the groups outgrow memory, all partitions stop at the same morsel. The remaining rows are
 * sorted by key, and each group continues from its state. With keys, a whole segment is sorted for a lag or lead of
 * over 1,024 rows, or over 16 for text, lists and records.
 *
 * <p>For a function that looks ahead, rows wait as packed pieces that may spill, until the end of a segment, a gap or
 * the stream settles their results. One worker computes a small block alone, so short segments stream in parallel. A
 * large block gets its own passes before it is replayed: the same kernels in reverse, an aggregate and a look-up, or a
 * sort for ranks. A centered frame is the trailing frame of a later row.
 */
@NullMarked
package io.dstream.transforms.internal.operator.window;

import org.jspecify.annotations.NullMarked;
