/**
 * Runs a function of the user's on each segment, on all threads.
 *
 * <p>Whole segments are copied into the batches of a {@code WorkerRing}, because one morsel might hold all of a few
 * costly segments. A batch is a small fraction of the rows so far, which balances any cost without a clock, so the
 * chunks that come out are repeatable. Results beyond a batch's share of memory spill.
 */
@NullMarked
package io.dstream.transforms.internal.operator.parallel;

import org.jspecify.annotations.NullMarked;
