/**
 * Reads text as blocks of whole records, which are the morsels of CSV and JSON Lines.
 *
 * <p>Files with a footer, one column or missing columns are cut within the turn, as compressed text is. Pipes are read
 * on the caller's thread, and their pauses are found by polling, because a user's stream may mind which thread reads
 * it. All runs and tries of a job share one opening of a {@code PinnedFile}, or the types of a growing file would be
 * guessed for ever.
 */
@NullMarked
package io.dstream.sources.internal.block;

import org.jspecify.annotations.NullMarked;
