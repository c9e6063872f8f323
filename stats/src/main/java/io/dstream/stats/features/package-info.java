/** Steps that derive columns for a model from other columns. Add them to a pipeline with {@code then}. */
@NullMarked
package io.dstream.stats.features;

import org.jspecify.annotations.NullMarked;
