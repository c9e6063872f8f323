/**
 * Steps that find the rows with equal keys.
 *
 * <p>An aggregate is three operators, which compute the arguments of each row, the totals of each group, and the
 * results. Only the first and the last can fail for a row, so failures are ordered as in any row step. Segments, and
 * keys that the plan knows to be adjacent, need no shared table: only the first and the last group of a morsel take the
 * turn.
 *
 * <p>A morsel with many rows for each group is reduced in its lane, and only the partial states are merged in the
 * turns. That choice depends on the morsel alone, and a table stops merging at a size below which it never spills, so
 * the moment at which memory runs out changes no bit of a sum. An earlier step that spills moves the cuts between
 * morsels, so variances and correlations are not reduced after any step that might, nor beside {@code count_distinct}.
 *
 * <p>For subtotals, each row is repeated with some keys null, which works with any aggregate. Plain counts, sums, means
 * and extremes repeat only the finest groups.
 *
 * <p>For {@code distinct} and {@code count_distinct}, each partition marks the first row with each key, by a
 * {@code KeySet} in which neighbouring integers share an entry. The keys for which a full set has no entry are spilled, and
 * later rows wait in a file for their marks.
 */
@NullMarked
package io.dstream.transforms.internal.operator.aggregate;

import org.jspecify.annotations.NullMarked;
