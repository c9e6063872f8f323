/**
 * The passes of a Cox model over its sorted rows: likelihood, concordance, robust errors and baseline hazard.
 *
 * <p>The rows are sorted by stratum and falling time, and the passes are serial. With a start time, a copy of each row
 * takes it out of the risk set again. Robust errors and the baseline hazard read a {@code RowLog} backward.
 */
@NullMarked
package io.dstream.stats.internal.cox;

import org.jspecify.annotations.NullMarked;
