/** Shreds rows into leaves, encodes their pages, and writes row groups and the footer. */
@NullMarked
package io.dstream.sinks.parquet.internal;

import org.jspecify.annotations.NullMarked;
