/**
 * {@link io.dstream.transforms.Pipeline}, how it is planned, and the steps that need no package of their own.
 *
 * <p>Every public type here is for users. So are the values that its methods take, which live beside their steps:
 * {@code AsOf}, {@code Fill}, {@code JoinOn}, {@code Over}, {@code Pivot}, {@code Resampling}, {@code Sample} and
 * {@code Segments}. Each package below says which of its types are for users.
 */
@NullMarked
package io.dstream.transforms;

import org.jspecify.annotations.NullMarked;
