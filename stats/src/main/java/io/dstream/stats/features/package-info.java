/**
 * Steps that derive columns for a model from other columns: {@link io.dstream.stats.features.Pairs},
 * {@link io.dstream.stats.features.Poly} and {@link io.dstream.stats.features.DateParts}. Add them to a pipeline with
 * {@code then}.
 */
@NullMarked
package io.dstream.stats.features;

import org.jspecify.annotations.NullMarked;
