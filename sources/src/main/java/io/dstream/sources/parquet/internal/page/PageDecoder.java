package io.dstream.sources.parquet.internal.page;

import io.dstream.Column;

/** Decodes the values of one page, which leave out the nulls. */
public interface PageDecoder {
    /**
     * Returns the next values, valid until the next call: at least one, and as many as asked for unless their text would
     * take well over so many bytes.
     */
    Column read(int count, long bytes);
}
