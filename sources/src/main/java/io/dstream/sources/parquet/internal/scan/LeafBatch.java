package io.dstream.sources.parquet.internal.scan;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.sources.internal.io.Utf8Validator;
import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.page.ScanMemory;
import java.util.Arrays;

/** Whole rows of one leaf, decoded: its values with their nulls and, if it is nested, the levels of its entries. */
final class LeafBatch {
    /** Two levels, and at most the two starts of a row. */
    private static final int BYTES_PER_ENTRY = 10;

    private final Leaf leaf;
    private ColumnBuffer values;
    private byte[] repetitions = {};
    private byte[] definitions = {};
    private int[] firstEntries = {};
    private int[] firstValues = {};
    private int entries;
    private int rows;

    /** Some rows of a piece: their values, and the range of their entries in the two arrays of levels. */
    static final class Slice {
        final Column values;
        final int from;
        final int to;
        private final LeafBatch piece;

        private Slice(LeafBatch piece, Column values, int from, int to) {
            this.piece = piece;
            this.values = values;
            this.from = from;
            this.to = to;
        }

        int repetition(int entry) {
            return piece.repetitions[entry] & 0xFF;
        }

        int definition(int entry) {
            return piece.definitions[entry] & 0xFF;
        }
    }

    LeafBatch(Leaf leaf) {
        this.leaf = leaf;
        this.values = ColumnBuffer.of(leaf.storage().type());
    }

    void clear(ScanMemory memory) {
        if (!memory.mayKeep(bytes())) {
            values = ColumnBuffer.of(values.type());
            repetitions = new byte[0];
            definitions = new byte[0];
        }
        values.clear();
        entries = 0;
        rows = 0;
    }

    ColumnBuffer values() {
        return values;
    }

    int rows() {
        return rows;
    }

    long bytes() {
        long text = values instanceof StringColumnBuffer strings ? strings.position() : 0;
        return text + (long) values.size() * Long.BYTES + (long) entries * BYTES_PER_ENTRY;
    }

    void addLevels(int[] repetitionLevels, int[] definitionLevels, int from, int count) {
        if (repetitions.length < entries + count) {
            repetitions = Arrays.copyOf(repetitions, (entries + count) / 2 * 3 + 1);
            definitions = Arrays.copyOf(definitions, repetitions.length);
        }
        for (int index = 0; index < count; index++) {
            repetitions[entries + index] = (byte) repetitionLevels[from + index];
            definitions[entries + index] = (byte) definitionLevels[from + index];
        }
        entries += count;
    }

    void finish(int rowCount) {
        rows = rowCount;
        if (leaf.isNested()) {
            ParquetDecodingException.damageUnless(repetitions[0] == 0, "a row group starts inside a list");
            findRows();
        }
        if (values instanceof StringColumnBuffer text && text.type().equals(Type.STRING)) {
            ParquetDecodingException.requireUtf8(Utf8Validator.passes(text));
        }
    }

    private void findRows() {
        if (firstEntries.length <= rows) {
            firstEntries = new int[rows + 1];
            firstValues = new int[rows + 1];
        }
        int present = leaf.levels().present();
        int row = 0;
        int value = 0;
        for (int entry = 0; entry < entries; entry++) {
            if (repetitions[entry] == 0) {
                firstEntries[row] = entry;
                firstValues[row++] = value;
            }
            value += (definitions[entry] & 0xFF) >= present ? 1 : 0;
        }
        firstEntries[rows] = entries;
        firstValues[rows] = value;
    }

    Slice slice(int from, int to) {
        return leaf.isNested()
                ? new Slice(
                        this,
                        values.column().slice(firstValues[from], firstValues[to]),
                        firstEntries[from],
                        firstEntries[to])
                : new Slice(this, values.column().slice(from, to), 0, 0);
    }
}
