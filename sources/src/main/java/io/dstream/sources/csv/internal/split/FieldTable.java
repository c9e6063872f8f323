package io.dstream.sources.csv.internal.split;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Where each field of each row of a block lies, with its padding and quotes still on. */
public final class FieldTable {
    /** The text of the fields, followed by some slack. */
    public byte[] bytes = {};

    /**
     * For each row, the position before its first field and then the end of each; one byte lies between two fields. It
     * starts with the block's marks, if any, where the bounds of regular rows already stand in that order.
     */
    int[] bounds = {};

    /** Where the bounds of each row start. */
    int[] firstBounds = {};

    /** Where each row starts in the block. */
    public int[] recordStarts = {};

    /** Scratch space that the converters of all columns share. */
    public final PlainFields plainFields = new PlainFields();

    public int rows;
    int width;

    private int boundsUsed;
    private int quote;

    public void clear(byte[] text, int fields, int quoteMark) {
        quote = quoteMark;
        bytes = text;
        rows = 0;
        width = fields;
        boundsUsed = 0;
    }

    /** Takes over an array that starts with some marks. */
    void startWith(int[] marks, int count) {
        bounds = marks;
        boundsUsed = count;
    }

    void reserveRows(int count) {
        if (recordStarts.length < count) {
            recordStarts = Arrays.copyOf(recordStarts, count + (count >> 1));
            firstBounds = Arrays.copyOf(firstBounds, recordStarts.length);
        }
    }

    /** Makes room for the bounds of one more row, and returns the index at which they start. */
    int nextBounds() {
        if (bounds.length <= boundsUsed + width) {
            bounds = Arrays.copyOf(bounds, boundsUsed + (boundsUsed >> 1) + width + 1);
        }
        return boundsUsed;
    }

    /** Adds the row whose bounds were written at {@link #nextBounds}. */
    void finishRow(int recordStart) {
        reserveRows(rows + 1);
        firstBounds[rows] = boundsUsed;
        recordStarts[rows++] = recordStart;
        boundsUsed += width + 1;
    }

    /** Adds a scanned record, cut or padded to the width. */
    public void add(byte[] block, RecordScanner record, @Nullable UnivocityFields univocity) {
        int index = nextBounds();
        int fields = Math.min(record.fieldCount(), width);
        if (univocity == null) {
            bounds[index] = record.fieldStart(0) - 1;
            for (int field = 0; field < fields; field++) {
                bounds[index + field + 1] = record.fieldEnd(field);
            }
        } else {
            bytes = univocity.add(block, record, fields, bounds, index);
        }
        Arrays.fill(bounds, index + fields + 1, index + width + 1, bounds[index + fields]);
        finishRow(record.fieldStart(0));
    }

    public int start(int row, int field) {
        return bounds[firstBounds[row] + field] + 1;
    }

    /** Returns where a field ends. For one that the row lacks, that is before its start. */
    public int end(int row, int field) {
        return bounds[firstBounds[row] + field + 1];
    }

    /**
     * Returns one for a field that starts with a quote, and otherwise zero. With that many bytes off each end, a field is
     * either its value or still has a quote in it.
     */
    public int inset(int fieldStart) {
        return bytes[fieldStart] == quote ? 1 : 0;
    }

    public void remove(BitSet unwanted) {
        int kept = 0;
        for (int row = unwanted.nextClearBit(0); row < rows; row = unwanted.nextClearBit(row + 1)) {
            firstBounds[kept] = firstBounds[row];
            recordStarts[kept++] = recordStarts[row];
        }
        rows = kept;
    }
}
