package io.dstream.sinks.partitioned.internal;

/** What becomes of the partitions that a folder already has. */
public enum PartitionWriteMode {
    /** All are replaced, and the write is refused if one would not be written again. */
    LOSE_NO_PARTITION,
    /** All are deleted. */
    OVERWRITE,
    /** Those that are written again are replaced, and the others stay. */
    REPLACE_PARTITIONS,
    /** All stay, and new rows go into files beside the old. */
    APPEND;

    boolean keepsOldFiles() {
        return this == REPLACE_PARTITIONS || this == APPEND;
    }
}
