/**
 * Models that are fitted to a stream in fixed memory: {@link io.dstream.stats.model.Glm},
 * {@link io.dstream.stats.model.Cox}, {@link io.dstream.stats.model.KaplanMeier} and {@link io.dstream.stats.model.Pca}.
 * A {@link io.dstream.stats.model.Predictor} applies a fitted regression to new rows, and can be saved.
 *
 * @serial exclude
 */
@NullMarked
package io.dstream.stats.model;

import org.jspecify.annotations.NullMarked;
