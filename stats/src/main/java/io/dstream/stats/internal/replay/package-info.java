/**
 * The learnt steps that a fit saves, and repeats on new rows.
 *
 * <p>A model saves the derivations that its variables need, and replays those that the lineage of the new rows lacks.
 */
@NullMarked
package io.dstream.stats.internal.replay;

import org.jspecify.annotations.NullMarked;
