/**
 * How CSV and JSON Lines guess types, check the guess and remember it, and the rules that they share.
 *
 * <p>To confirm a guess before the end of the input, a scan reads on into a {@code ReadAheadBuffer}. If that is too
 * costly, the columns in use are surveyed. Where more data could overturn a choice while still fitting it, as with
 * {@code 1.234} or {@code 04/09/2021}, the choice is tentative and the survey comes first.
 *
 * <p>Whoever relies on a column being empty must still read it, or that guess would go unchecked. A step that chooses
 * columns by type has the run check the guess for every column.
 */
@NullMarked
package io.dstream.sources.internal.infer;

import org.jspecify.annotations.NullMarked;
