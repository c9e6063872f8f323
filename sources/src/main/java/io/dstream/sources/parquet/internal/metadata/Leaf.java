package io.dstream.sources.parquet.internal.metadata;

import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.util.List;

/**
 * A column as the file stores it, of values that are neither lists nor records.
 *
 * @param index its position in a row group
 * @param path its names in the file's schema, starting with that of its column
 * @param isNested whether it is part of a list or a record
 * @param remark what whoever reads it should be told, or the empty string
 */
public record Leaf(
        int index, List<String> path, boolean isNested, NodeLevels levels, LeafStorage storage, String remark) {
    /** Returns the words that follow a file's name in a message. */
    public Diagnostic place() {
        return Diagnostic.of(", column " + Messages.quote(path.get(0))).inColumn(path.get(0));
    }

    public Leaf with(LeafStorage other) {
        return new Leaf(index, path, isNested, levels, other, remark);
    }

    /** Tells whether its values are decoded as those of another leaf are, which may be of another file. */
    @SuppressWarnings("ReferenceEquality")
    public boolean isStoredAs(Leaf other) {
        return storage == other.storage || storage.equals(other.storage);
    }

    public boolean isInt96() {
        return storage.form() == LeafStorage.Form.INT96;
    }
}
