package io.dstream.internal.spill;

import io.dstream.Chunk;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.row.RowFormat;
import io.dstream.internal.text.Words;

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

    public RowPageWriter(RowLayout layout) {
        this.positions = layout.values;
        this.keys = new KeyEncoder(layout.keys);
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
