package io.dstream.sources.xlsx.internal;

import io.dstream.Chunk;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.codec.RowStore;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.spill.TempFile;
import io.dstream.spi.Diagnostic;
import java.util.ArrayList;
import java.util.List;

/** The cells of a sheet that hold a value, in order, in a temporary file. Going through them again costs far less than their XML. */
final class CellStore implements AutoCloseable {
    /** The row, the column and the kind of a cell share a long, with so many bits for each of the last two. */
    static final int BITS = 16;

    /** The value of a cell of text that is null. */
    static final long NULL = 1;

    private static final Schema CELLS =
            Schema.of(new Field("place", Type.INT64), new Field("value", Type.INT64), new Field("text", Type.STRING));
    private static final int CELLS_PER_BLOCK = 1 << 11;
    private static final int TEXT_PER_BLOCK = 1 << 15;

    /** What there is to say of the workbook and the cells. */
    final List<Diagnostic> notices = new ArrayList<>();

    private final Run run;
    private final RowStore store;
    private final LongColumnBuffer places = new LongColumnBuffer(Type.INT64);
    private final LongColumnBuffer values = new LongColumnBuffer(Type.INT64);
    private final StringColumnBuffer texts = new StringColumnBuffer();
    private long cells;
    private int lastRow;
    private int filledRows;
    private int width;

    CellStore(Run run) {
        this.run = run;
        this.store = new RowStore(
                CELLS, new TempFile("the cells of a sheet", run.settings().tempDir()));
    }

    /** Takes a row from 1 and a column from 0. */
    @SuppressWarnings("EnumOrdinal") // The file does not outlive the run.
    void add(int row, int column, CellKind kind, long value, byte[] text) {
        places.append(((long) row << BITS | column) << BITS | kind.ordinal());
        values.append(value);
        texts.append(text, 0, text.length);
        cells++;
        filledRows += row == lastRow ? 0 : 1;
        lastRow = row;
        width = Math.max(width, column + 1);
        if (places.size() == CELLS_PER_BLOCK || texts.position() > TEXT_PER_BLOCK) {
            flush();
        }
    }

    /** Adds a cell that is null but not blank, so that its row counts. */
    void addNull(int row, int column) {
        add(row, column, CellKind.TEXT, NULL, new byte[0]);
    }

    void flush() {
        RunContext.of(run).checkpoint();
        if (places.size() > 0) {
            store.add(Chunk.of(CELLS, places.column(), values.column(), texts.column()));
            places.clear();
            values.clear();
            texts.clear();
        }
    }

    /** Returns how many rows have a value. */
    int filledRows() {
        return filledRows;
    }

    /** Returns the columns up to the last that has a value. */
    int width() {
        return width;
    }

    /** Returns a cursor at the first cell below a row. */
    CellCursor below(int row) {
        CellCursor cursor = new CellCursor(store.scan(0, cells));
        while (!cursor.isAtEnd() && cursor.row <= row) {
            cursor.advance();
        }
        return cursor;
    }

    @Override
    public void close() {
        store.close();
    }
}
