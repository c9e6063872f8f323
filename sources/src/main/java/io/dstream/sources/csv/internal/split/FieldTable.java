package io.dstream.sources.csv.internal.split;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where each field of each row of a block lies, with its padding and quotes still on. A field is found in all rows at once, when it
 * is first asked for, so go through a table by columns, and from left to right where that is free.
 */
public final class FieldTable {
    private static final int REGULAR = -1;
    private static final int NO_FIELD = -2;

    /** A field that is further ahead is found sooner by its rank. */
    private static final int LONGEST_SKIP = 64;

    /** The text of the fields, followed by some slack. */
    public byte[] bytes = {};

    /** Where each row starts in the block. */
    public int[] recordStarts = {};

    /** Scratch space that the converters of all columns share. */
    public final PlainFields plainFields = new PlainFields();

    public int rows;
    int width;
    int quote;
    boolean trimsSpaces;

    /** What tells the fields of the regular rows. */
    @Nullable
    Marks marks;

    // The selected field in each row.
    int[] starts = {};
    int[] ends = {};

    private int selected = NO_FIELD;

    private int length;
    private int separatorLength;

    /** For each other row, where a separator before its first field would start, and then the end of each field. */
    private int[] bounds = {};

    private int boundsUsed;

    /** Where the bounds of each row start, up to the last row that has any. */
    private int[] firstBounds = {};

    private int rowsWithBounds;

    public void clear(byte[] text, int textLength, int fields, CsvDialect dialect) {
        quote = dialect.quote;
        trimsSpaces = dialect.isPadding((byte) ' ');
        separatorLength = dialect.separatorLength;
        bytes = text;
        length = textLength;
        rows = 0;
        width = fields;
        boundsUsed = 0;
        rowsWithBounds = 0;
        selected = NO_FIELD;
    }

    void reserveRows(int count) {
        if (recordStarts.length < count) {
            recordStarts = Arrays.copyOf(recordStarts, count + (count >> 2));
        }
    }

    /** Adds a scanned record, cut or padded to the width. */
    public void add(byte[] block, RecordScanner record, EscapedRecords escaped) {
        int index = boundsUsed;
        boundsUsed += width + 1;
        if (bounds.length < boundsUsed) {
            bounds = Arrays.copyOf(bounds, boundsUsed + (index >> 1));
        }
        int fields = Math.min(record.fieldCount(), width);
        if (!escaped.include(block, record)) {
            bounds[index] = record.fieldStart(0) - separatorLength;
            for (int field = 0; field < fields; field++) {
                bounds[index + field + 1] = record.fieldEnd(field);
            }
        } else {
            if (bytes == block) {
                escaped.startBlock(block, length);
            }
            bytes = escaped.add(block, record, fields, bounds, index);
        }
        Arrays.fill(bounds, index + fields + 1, index + width + 1, bounds[index + fields]);
        reserveRows(rows + 1);
        if (firstBounds.length <= rows) {
            firstBounds = Arrays.copyOf(firstBounds, recordStarts.length);
        }
        Arrays.fill(firstBounds, rowsWithBounds, rows, REGULAR);
        firstBounds[rows] = index;
        recordStarts[rows++] = record.fieldStart(0);
        rowsWithBounds = rows;
    }

    /** Tells whether each field that starts with a quote surely has just one more, at its end. */
    boolean hasSimpleQuotes() {
        return rowsWithBounds == 0 && marks != null && !marks.hasDoubledQuotes();
    }

    /** Returns where the selected field starts. */
    public int start(int row) {
        return starts[row];
    }

    /** Returns where it ends. For one that the row lacks, that is before its start. */
    public int end(int row) {
        return ends[row];
    }

    public void select(int field) {
        if (field != selected) {
            findField(field);
        }
    }

    private void findField(int field) {
        if (starts.length < rows) {
            starts = new int[recordStarts.length];
            ends = new int[recordStarts.length];
        }
        int regularFrom = 0;
        for (int row = 0; row < Math.min(rowsWithBounds, rows); row++) {
            if (firstBounds[row] != REGULAR) {
                findRegular(field, regularFrom, row);
                regularFrom = row + 1;
                ends[row] = bounds[firstBounds[row] + field + 1];
                starts[row] = Math.min(bounds[firstBounds[row] + field] + separatorLength, ends[row] + 1);
            }
        }
        findRegular(field, regularFrom, rows);
        selected = field;
    }

    private void findRegular(int field, int from, int to) {
        if (from == to) {
            return;
        }
        Marks regular = Objects.requireNonNull(marks);
        boolean goesOn = selected != NO_FIELD && selected < field;
        int skipped = goesOn ? field - selected - 1 : field;
        int[] anchors = goesOn ? ends : recordStarts;
        int offset = goesOn ? 1 : 0;
        if (skipped > LONGEST_SKIP) {
            skipByRank(regular, field, from, to);
        } else if (skipped > 0) {
            regular.skipFields(anchors, offset, skipped, ends, from, to);
        }
        regular.listFields(skipped > 0 ? ends : anchors, skipped > 0 ? 1 : offset, starts, ends, from, to);
    }

    private void skipByRank(Marks regular, int fields, int from, int to) {
        for (int row = from; row < to; row++) {
            int before = recordStarts[row] == 0 ? 0 : regular.rankOf(recordStarts[row] - 1);
            ends[row] = regular.endOfRank(before + fields);
        }
    }

    public void remove(BitSet unwanted) {
        int kept = 0;
        int keptWithBounds = 0;
        for (int row = unwanted.nextClearBit(0); row < rows; row = unwanted.nextClearBit(row + 1)) {
            if (row < rowsWithBounds) {
                firstBounds[keptWithBounds++] = firstBounds[row];
            }
            recordStarts[kept++] = recordStarts[row];
        }
        rows = kept;
        rowsWithBounds = keptWithBounds;
        selected = NO_FIELD;
    }
}
