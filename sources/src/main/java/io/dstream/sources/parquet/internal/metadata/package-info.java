/**
 * The file, its footer's structures and its schema tree, and the types that they stand for.
 *
 * <p>{@code ARROW:schema} is handled without Arrow's jars, because those are optional.
 */
@NullMarked
package io.dstream.sources.parquet.internal.metadata;

import org.jspecify.annotations.NullMarked;
