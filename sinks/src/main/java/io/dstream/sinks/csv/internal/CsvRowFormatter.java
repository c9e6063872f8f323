package io.dstream.sinks.csv.internal;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.LongColumn;
import io.dstream.Schema;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.internal.convert.ColumnPrinter;
import io.dstream.internal.text.NumberPrinter;
import io.dstream.sinks.internal.io.TextBuffer;
import io.dstream.sinks.internal.io.TextWriter;
import io.dstream.sources.csv.internal.layout.RowLabels;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns chunks into rows of CSV. One for each worker.
 *
 * <p>It takes a tile of rows that stays in cache, gives each row room to spare, prints a column at a time straight into
 * the rows, and then copies them out end to end.
 */
final class CsvRowFormatter implements TextWriter.Formatter {
    private static final int TILE_BYTES = 1 << 17;
    private static final int TILE_ROWS = 512;

    private final byte[] separator;
    private final byte[] lineEnd;
    private final byte[] nullText;
    private final ColumnPrinter[] printers;

    /** For the columns that may need quotes. */
    private final @Nullable FieldQuoter[] quoters;

    private final @Nullable StringColumn[] texts;

    /** The column in which a row of nulls has {@code ""}, so as not to be an empty row: if possible, not one of text. */
    private final int placeholderColumn;

    /** The length of a row that needs that placeholder, or -1 if none does. */
    private final int rowOfNulls;

    /** What ends that row. In a table of nothing but text, only this tells it from one with an empty string. */
    private final byte[] endOfNulls;

    /** The name of the first column, if text that could pass for a line of the layout must be quoted. */
    private final byte @Nullable [] guardedName;

    /** The room that every row needs, apart from its text. */
    private final int fixedRoom;

    private final int[] starts = new int[TILE_ROWS];
    private final int[] positions = new int[TILE_ROWS];
    private final long[] rooms = new long[TILE_ROWS];
    private byte[] tile = {};

    CsvRowFormatter(Schema schema, CsvStyle style) {
        this.separator = style.separator.getBytes(StandardCharsets.UTF_8);
        this.lineEnd = style.lineEnd.getBytes(StandardCharsets.UTF_8);
        this.nullText = style.nullText.getBytes(StandardCharsets.UTF_8);
        this.printers = new ColumnPrinter[schema.size()];
        this.quoters = new FieldQuoter[schema.size()];
        this.texts = new StringColumn[schema.size()];
        FieldQuoter ofText = new FieldQuoter(style.separatorsToQuote(schema.size()), style.forSpreadsheet);
        FieldQuoter ofOthers = new FieldQuoter(style.separator, false);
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
            room += separator.length + nullText.length + (quoters[column] == null ? ColumnPrinter.LONGEST : 0);
            placeholder = isText ? placeholder : column;
        }
        this.placeholderColumn = placeholder;
        boolean isMarked = style.marksNullRows()
                && schema.fields().stream().allMatch(field -> field.type().equals(Type.STRING));
        this.endOfNulls = isMarked ? CsvStyle.otherThan(style.lineEnd).getBytes(StandardCharsets.UTF_8) : lineEnd;
        this.guardedName = style.guardsLayout && schema.size() > 0
                ? schema.field(0).name().getBytes(StandardCharsets.UTF_8)
                : null;
        this.rowOfNulls = style.keepsEmptyRows || nullText.length > 0 || (isMarked && schema.size() == 1)
                ? -1
                : (schema.size() - 1) * separator.length + lineEnd.length;
        this.fixedRoom = room;
    }

    /** Appends the rows of a chunk, which for a {@link LoneColumn} has its marks too. */
    @Override
    public void format(Chunk chunk, TextBuffer out) {
        for (int column = 0; column < texts.length; column++) {
            texts[column] = quoters[column] == null ? null : printers[column].print(chunk.column(column));
        }
        for (int from = 0; from < chunk.size(); ) {
            int to = from
                    + layOutTile(from, Math.min(chunk.size() - from, Math.min(TILE_BYTES / fixedRoom + 1, TILE_ROWS)));
            for (int column = 0; column < texts.length; column++) {
                writeColumn(chunk, column, from, to);
                if (nullText.length > 0) {
                    spellNulls(chunk.column(column), column, from, to);
                }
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
            rooms[row] += FieldQuoter.room(text, from + row);
        }
    }

    private void writeColumn(Chunk chunk, int column, int from, int to) {
        FieldQuoter quoter = quoters[column];
        StringColumn text = texts[column];
        if (quoter == null || text == null) {
            printers[column].print(chunk.column(column), from, to, tile, positions);
            return;
        }
        quoter.write(text, from, to, tile, positions);
        if (guardedName != null && (column == 0 || chunk.column(0).mayHaveNulls())) {
            guardLabels(text, column, from, to, quoter);
        }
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

    /** Fills the fields of nulls, and quotes the text that would pass for one. */
    private void spellNulls(Column values, int column, int from, int to) {
        FieldQuoter quoter = quoters[column];
        StringColumn text = texts[column];
        for (int row = from; row < to; row++) {
            int at = positions[row - from];
            if (values.isNull(row)) {
                System.arraycopy(nullText, 0, tile, at, nullText.length);
                positions[row - from] += nullText.length;
            } else if (quoter != null
                    && text != null
                    && Arrays.equals(text.bytes(), text.start(row), text.end(row), nullText, 0, nullText.length)
                    && tile[at - 1] != '"') {
                positions[row - from] = quoter.writeQuoted(nullText, 0, nullText.length, tile, at - nullText.length);
            }
        }
    }

    /** Quotes the first text of a row if it could start a total, or repeat the header. */
    private void guardLabels(StringColumn text, int column, int from, int to, FieldQuoter quoter) {
        byte[] bytes = text.bytes();
        for (int row = from; row < to; row++) {
            int start = text.start(row);
            int end = text.end(row);
            int at = starts[row - from] + column * separator.length;
            if ((RowLabels.isTotal(bytes, start, end) || (column == 0 && isGuardedName(bytes, start, end)))
                    && positions[row - from] == at + end - start
                    && !text.isNull(row)) {
                positions[row - from] = quoter.writeQuoted(bytes, start, end, tile, at);
            }
        }
    }

    private boolean isGuardedName(byte[] bytes, int start, int end) {
        byte[] name = Objects.requireNonNull(guardedName);
        return end - start == name.length && Arrays.equals(bytes, start, end, name, 0, name.length);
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

    private void copyOut(int rows, TextBuffer out) {
        byte[] text = out.reserve(positions[rows - 1] + NumberPrinter.ROOM);
        int end = out.size();
        for (int row = 0; row < rows; row++) {
            int length = positions[row] - starts[row];
            if (length == rowOfNulls) {
                length = addPlaceholder(starts[row], length);
            }
            System.arraycopy(tile, starts[row], text, end, length);
            end += length;
        }
        out.extendTo(end);
    }

    private int addPlaceholder(int start, int length) {
        int before = placeholderColumn * separator.length;
        System.arraycopy(tile, start + before, tile, start + before + 2, length - before);
        Arrays.fill(tile, start + before, start + before + 2, (byte) '"');
        int end = start + length + 2 - lineEnd.length;
        System.arraycopy(endOfNulls, 0, tile, end, endOfNulls.length);
        return end + endOfNulls.length - start;
    }
}
