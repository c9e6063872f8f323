/**
 * {@link io.dstream.transforms.Pipeline}: a source followed by steps, each of which is one of its methods.
 *
 * <p>{@code ColumnFunction}, {@code ChunkFilter}, {@code SegmentFunction} and {@code SegmentRowsFunction} bring code of your own
 * into a step. The options of larger steps have packages of their own: {@code AsOf}, {@code Fill}, {@code JoinOn}, {@code Over},
 * {@code Pivot}, {@code Resampling}, {@code Sample} and {@code Segments}.
 *
 * @serial exclude
 */
@NullMarked
package io.dstream.transforms;

import org.jspecify.annotations.NullMarked;
