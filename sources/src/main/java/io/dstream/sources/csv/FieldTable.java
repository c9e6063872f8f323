package io.dstream.sources.csv;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Where each field of each row of a block lies, with its padding and quotes still on. */
final class FieldTable {
    /** The text of the fields, followed by some slack. */
    byte[] bytes = {};

    /** For each row, the position before its first field and then the end of each. One byte lies between two fields. */
    int[] bounds = {};

    /** Where each row starts in the block. */
    int[] recordStarts = {};

    int rows;
    int stride = 1;

    void clear(byte[] text, int width) {
        bytes = text;
        rows = 0;
        stride = width + 1;
    }

    /** Makes room for one more row, and returns the index in the bounds at which it starts. */
    int nextRow() {
        int index = rows * stride;
        if (bounds.length < index + stride) {
            bounds = Arrays.copyOf(bounds, index + (index >> 1) + stride);
        }
        if (recordStarts.length == rows) {
            recordStarts = Arrays.copyOf(recordStarts, rows + (rows >> 1) + 1);
        }
        return index;
    }

    void finishRow(int recordStart) {
        recordStarts[rows++] = recordStart;
    }

    /** Adds a scanned record, cut or padded to the width. */
    void add(byte[] block, RecordScanner record, @Nullable UnivocityFields univocity) {
        int index = nextRow();
        int fields = Math.min(record.fieldCount(), stride - 1);
        if (univocity == null) {
            bounds[index] = record.fieldStart(0) - 1;
            for (int field = 0; field < fields; field++) {
                bounds[index + field + 1] = record.fieldEnd(field);
            }
        } else {
            bytes = univocity.add(block, record, fields, bounds, index);
        }
        Arrays.fill(bounds, index + fields + 1, index + stride, bounds[index + fields]);
        finishRow(record.fieldStart(0));
    }

    int start(int row, int field) {
        return bounds[row * stride + field] + 1;
    }

    /** Returns where a field ends. For one that the row lacks, that is before its start. */
    int end(int row, int field) {
        return bounds[row * stride + field + 1];
    }

    void remove(BitSet unwanted) {
        int kept = 0;
        for (int row = unwanted.nextClearBit(0); row < rows; row = unwanted.nextClearBit(row + 1)) {
            System.arraycopy(bounds, row * stride, bounds, kept * stride, stride);
            recordStarts[kept++] = recordStarts[row];
        }
        rows = kept;
    }
}
