/** Writes Parquet files. */
@NullMarked
package io.dstream.sinks.parquet;

import org.jspecify.annotations.NullMarked;
