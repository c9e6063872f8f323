/**
 * Ordered parallel pipelines: workers carry numbered morsels of a source through operators. Start at {@link MorselScan}.
 *
 * <p>The first morsel runs alone, so a small table starts no thread. An operator may give many pieces for one morsel,
 * which bounds memory but holds up the turns after it. An operator that holds rows gives them as another source when
 * its input ends, so that later operators also run on the workers.
 *
 * <p>A plain {@code Dstream}, such as a user's step or {@code head}, ends a pipeline. Its chunks are copied into
 * morsels only if a later operator will read them all, so lambdas never run ahead. A user's source that has its own
 * threads may take over the first row stages ({@code runsRowWork}).
 */
@NullMarked
package io.dstream.internal.pipeline;

import org.jspecify.annotations.NullMarked;
