package io.dstream.internal.spill;

import io.dstream.Chunk;
import io.dstream.Schema;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.row.RowFormat;
import io.dstream.internal.text.Words;
import java.util.BitSet;
import java.util.List;

/** Turns rows into the records of a {@link RowPage}. */
public final class RowPageWriter {
    /** Few enough that their records stay in cache while one column after another is written. */
    private static final int MAX_ROWS_AT_ONCE = 512;

    private final int[] positions;
    private final KeyEncoder keys;
    private long[] sizes = {};
    private int[] cursors = {};
    private long placedBytes;

    /** Follows how many rows fit, so that huge ones are not measured over and over. */
    private int rowsAtOnce = 1;

    /** Writes some columns of a schema, and its segment numbers if it has any. */
    public RowPageWriter(Schema schema, BitSet columns, List<SortKey> keys) {
        this.positions = storedPositions(schema, columns);
        this.keys = new KeyEncoder(keys);
    }

    /** Returns the positions of the columns that records hold, as {@link RowFormat#column} counts them. */
    static int[] storedPositions(Schema schema, BitSet columns) {
        BitSet stored = columns.get(0, schema.size());
        stored.set(schema.size(), schema.isSegmented());
        return stored.stream().toArray();
    }

    int columnCount() {
        return positions.length;
    }

    /** Appends some rows from a given one, and returns how many: none if the page has records and is full. */
    public int write(Chunk chunk, int from, RowPage page, int pageBytes) {
        Chunk rows = chunk.slice(from, Math.min(chunk.size(), from + rowsAtOnce));
        measure(rows);
        int count = placeRecords(rows.size(), page.used, pageBytes);
        if (count < rows.size() || count == rowsAtOnce) {
            rowsAtOnce = Math.min(2 * count + 1, MAX_ROWS_AT_ONCE);
        }
        page.reserve(placedBytes, pageBytes);
        writeKeys(count, page.bytes);
        for (int position : positions) {
            RowFormat.write(RowFormat.column(rows, position), count, page.bytes, cursors);
        }
        writeHeaders(count, page);
        return count;
    }

    /** Points the cursors at the keys of as many records as fit after a position, and returns how many. */
    private int placeRecords(int rows, int used, int pageBytes) {
        int count = 0;
        long end = used;
        for (; count < rows && (end + sizes[count] <= pageBytes || end == 0); end += sizes[count++]) {
            cursors[count] = (int) end + RowPage.HEADER_BYTES;
        }
        placedBytes = end - used;
        return count;
    }

    private void measure(Chunk rows) {
        if (sizes.length < rows.size()) {
            sizes = new long[rowsAtOnce];
            cursors = new int[rowsAtOnce];
        }
        keys.encode(rows);
        measureKeys(rows.size());
        for (int position : positions) {
            RowFormat.measure(RowFormat.column(rows, position), sizes);
        }
    }

    private void measureKeys(int rows) {
        for (int row = 0; row < rows; row++) {
            sizes[row] = RowPage.HEADER_BYTES + (long) Long.BYTES * keys.length(row);
        }
    }

    private void writeKeys(int count, byte[] page) {
        for (int row = 0; row < count; row++) {
            int at = cursors[row];
            for (int word = keys.starts[row]; word < keys.starts[row + 1]; word++, at += Long.BYTES) {
                Words.write(page, at, keys.words[word]);
            }
            cursors[row] = at;
        }
    }

    private void writeHeaders(int count, RowPage page) {
        for (int row = 0; row < count; row++) {
            Words.write(page.bytes, page.used, RowPage.header((int) sizes[row], keys.length(row)));
            page.used += (int) sizes[row];
        }
    }
}
