package io.dstream.sources.parquet;

import io.dstream.Messages;

/**
 * A column as the file stores it, of values that are neither lists nor records.
 *
 * @param index its position in a row group
 * @param column the name of the column that it is, or is part of
 * @param isNested whether it is part of a list or a record
 */
record Leaf(int index, String column, boolean isNested, Levels levels, Storage storage) {
    /** Returns the words that follow a file's name in a message. */
    String place() {
        return ", column " + Messages.quote(column);
    }
}
