/** Reads Parquet files. */
@NullMarked
package io.dstream.sources.parquet;

import org.jspecify.annotations.NullMarked;
