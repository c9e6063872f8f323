/**
 * Loads, decompresses and decodes the pages of one leaf column.
 *
 * <p>The Parquet project's decoders are not used, because they take one value at a time and allocate from unchecked
 * counts.
 */
@NullMarked
package io.dstream.sources.parquet.internal.page;

import org.jspecify.annotations.NullMarked;
