/** Reads the leaves of row groups in parallel, and assembles chunks of them. */
@NullMarked
package io.dstream.sources.parquet.internal.scan;

import org.jspecify.annotations.NullMarked;
