/**
 * Shreds rows into leaves, encodes their pages, and writes row groups and the footer.
 *
 * <p>A column is dictionary-encoded until most values of a page are new, and plain after that. Decimals take INT32 up
 * to 9 digits and INT64 up to 18. The bounds of text are cut to 64 bytes, and floats get none in a row group that has a
 * NaN.
 */
@NullMarked
package io.dstream.sinks.parquet.internal;

import org.jspecify.annotations.NullMarked;
