/**
 * The accumulators, which compute an aggregate for many groups at once.
 *
 * <p>The words of all accumulators for one group lie together. {@code median}, {@code quantile} and {@code list} keep
 * every value. Values that outgrow memory are divided by ranges of groups, and the quantile of one huge group is
 * narrowed down in a few passes. {@code mode} counts each pair of a group and a value in a hash table, whose counts
 * spill by hash.
 */
@NullMarked
package io.dstream.transforms.internal.function.aggregate;

import org.jspecify.annotations.NullMarked;
