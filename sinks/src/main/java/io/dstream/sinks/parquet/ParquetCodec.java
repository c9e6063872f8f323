package io.dstream.sinks.parquet;

/** How the pages of a Parquet file are compressed. */
public enum ParquetCodec {
    /** Small and fast. */
    ZSTD,
    /** Larger than zstd, and known to every reader. */
    SNAPPY,
    /** Slow, and known to every reader. */
    GZIP,
    /** Larger than zstd, and fastest to read. Parquet calls it LZ4_RAW. */
    LZ4,
    /** No compression. */
    NONE
}
