/** Loads, decompresses and decodes the pages of one leaf column. */
@NullMarked
package io.dstream.sources.parquet.internal.page;

import org.jspecify.annotations.NullMarked;
