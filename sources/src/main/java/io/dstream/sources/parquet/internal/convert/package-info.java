/** Turns stored values into those of our types. */
@NullMarked
package io.dstream.sources.parquet.internal.convert;

import org.jspecify.annotations.NullMarked;
