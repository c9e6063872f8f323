package io.dstream.sinks.csv;

import io.dstream.Chunk;
import io.dstream.ColumnPrinter;
import io.dstream.LongColumn;
import io.dstream.Schema;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.text.NumberPrinter;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns chunks into rows of CSV. One for each worker.
 *
 * <p>It takes a tile of rows that stays in cache, gives each row room to spare, prints a column at a time straight into
 * the rows, and then copies them out end to end.
 */
final class RowFormatter {
    private static final int TILE_BYTES = 1 << 17;
    private static final int TILE_ROWS = 512;

    private final byte[] separator;
    private final byte[] lineEnd;
    private final ColumnPrinter[] printers;

    /** For the columns that may need quotes. */
    private final @Nullable Quoter[] quoters;

    private final @Nullable StringColumn[] texts;

    /** The column in which a row of nulls has {@code ""}, so as not to be an empty row: if possible, not one of text. */
    private final int placeholderColumn;

    /** The length of a row that needs that placeholder, or -1 if none does. */
    private final int rowOfNulls;

    /** The room that every row needs, apart from its text. */
    private final int fixedRoom;

    private final int[] starts = new int[TILE_ROWS];
    private final int[] positions = new int[TILE_ROWS];
    private final long[] rooms = new long[TILE_ROWS];
    private byte[] tile = {};

    RowFormatter(Schema schema, CsvStyle style) {
        this.separator = style.separator().getBytes(StandardCharsets.UTF_8);
        this.lineEnd = style.lineEnd().getBytes(StandardCharsets.UTF_8);
        this.printers = new ColumnPrinter[schema.size()];
        this.quoters = new Quoter[schema.size()];
        this.texts = new StringColumn[schema.size()];
        Quoter ofText = new Quoter(style.separatorsToQuote(schema.size()), style.forSpreadsheet());
        Quoter ofOthers = new Quoter(style.separator(), false);
        boolean quotesAllTypes = style.separatorOccursInNumbersOrTimes();
        int placeholder = 0;
        int room = NumberPrinter.ROOM;
        for (int column = schema.size() - 1; column >= 0; column--) {
            Type type = schema.field(column).type();
            boolean isText = type.kind() == Type.Kind.STRING;
            printers[column] = new ColumnPrinter(type);
            if (type.isHeldAsBytes() || type.isNested() || quotesAllTypes) {
                quoters[column] = isText || type.isNested() ? ofText : ofOthers;
            }
            room += separator.length + (quoters[column] == null ? ColumnPrinter.LONGEST : 0);
            placeholder = isText ? placeholder : column;
        }
        this.placeholderColumn = placeholder;
        this.rowOfNulls = style.keepsEmptyRows() ? -1 : (schema.size() - 1) * separator.length + lineEnd.length;
        this.fixedRoom = room;
    }

    /** Appends the rows of a chunk, which for a {@link LoneColumn} has its marks too. */
    void format(Chunk chunk, ByteArrayOutputStream out) {
        for (int column = 0; column < texts.length; column++) {
            texts[column] = quoters[column] == null ? null : printers[column].print(chunk.column(column));
        }
        for (int from = 0; from < chunk.size(); ) {
            int to = from
                    + layOutTile(from, Math.min(chunk.size() - from, Math.min(TILE_BYTES / fixedRoom + 1, TILE_ROWS)));
            for (int column = 0; column < texts.length; column++) {
                writeColumn(chunk, column, from, to);
                append(column == texts.length - 1 ? lineEnd : separator, to - from);
            }
            copyOut(to - from, out);
            from = to;
        }
    }

    /** Gives room to some of the rows on offer, and returns how many. */
    private int layOutTile(int from, int offered) {
        Arrays.fill(rooms, 0, offered, fixedRoom);
        for (StringColumn text : texts) {
            if (text != null) {
                addRoomFor(text, from, offered);
            }
        }
        long used = 0;
        int rows = 0;
        for (; rows < offered && used <= 2 * TILE_BYTES; rows++) {
            starts[rows] = (int) used;
            positions[rows] = (int) used;
            used += rooms[rows];
        }
        if (tile.length < used) {
            tile = new byte[Math.toIntExact(used + (used >> 3))];
        }
        return rows;
    }

    private void addRoomFor(StringColumn text, int from, int rows) {
        for (int row = 0; row < rows; row++) {
            rooms[row] += Quoter.room(text, from + row);
        }
    }

    private void writeColumn(Chunk chunk, int column, int from, int to) {
        Quoter quoter = quoters[column];
        StringColumn text = texts[column];
        if (quoter == null || text == null) {
            printers[column].print(chunk.column(column), from, to, tile, positions);
            return;
        }
        quoter.write(text, from, to, tile, positions);
        if (chunk.schema().size() > texts.length) {
            LongColumn marks = chunk.column(1).asLongs();
            for (int row = from; row < to; row++) {
                if (marks.raw(row) != 0) {
                    positions[row - from] =
                            quoter.writeQuoted(text.bytes(), text.start(row), text.end(row), tile, starts[row - from]);
                }
            }
        }
    }

    private void append(byte[] mark, int rows) {
        for (byte value : mark) {
            append(value, rows);
        }
    }

    private void append(byte value, int rows) {
        for (int row = 0; row < rows; row++) {
            tile[positions[row]++] = value;
        }
    }

    /** Closes up the rows within the tile, which is faster than a call for each. */
    private void copyOut(int rows, ByteArrayOutputStream out) {
        int end = 0;
        for (int row = 0; row < rows; row++) {
            int length = positions[row] - starts[row];
            if (length == rowOfNulls) {
                length = addPlaceholder(starts[row], length);
            }
            System.arraycopy(tile, starts[row], tile, end, length);
            end += length;
        }
        out.write(tile, 0, end);
    }

    private int addPlaceholder(int start, int length) {
        int before = placeholderColumn * separator.length;
        System.arraycopy(tile, start + before, tile, start + before + 2, length - before);
        Arrays.fill(tile, start + before, start + before + 2, (byte) '"');
        return length + 2;
    }
}
