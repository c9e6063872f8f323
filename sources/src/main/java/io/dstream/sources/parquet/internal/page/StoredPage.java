package io.dstream.sources.parquet.internal.page;

import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;

/**
 * A page as it lies in its file.
 *
 * @param start the position after its header
 */
record StoredPage(PageHeader header, long start, CompressionCodec codec) {}
