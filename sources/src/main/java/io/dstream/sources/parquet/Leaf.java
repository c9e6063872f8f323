package io.dstream.sources.parquet;

import io.dstream.Messages;
import java.util.List;

/**
 * A column as the file stores it, of values that are neither lists nor records.
 *
 * @param index its position in a row group
 * @param path its names in the file's schema, starting with that of its column
 * @param isNested whether it is part of a list or a record
 * @param remark what whoever reads it should be told, or the empty string
 */
record Leaf(int index, List<String> path, boolean isNested, Levels levels, Storage storage, String remark) {
    /** Returns the words that follow a file's name in a message. */
    String place() {
        return ", column " + Messages.quote(path.get(0));
    }

    Leaf with(Storage other) {
        return new Leaf(index, path, isNested, levels, other, remark);
    }

    boolean isInt96() {
        return storage.form() == Storage.Form.INT96;
    }
}
