package io.dstream.internal.convert;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.ListColumn;
import io.dstream.RecordColumn;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.GrowthListener;
import io.dstream.internal.PackageAccess;
import io.dstream.internal.text.Hex;
import io.dstream.internal.text.NumberPrinter;
import io.dstream.internal.text.Words;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Prints each value of a column as JSON, a whole child column at a time. What JSON has no literal for (a time, a binary
 * value, NaN) is a string of its usual text.
 */
public final class JsonValuePrinter {
    private static final int LONGEST_ESCAPE = "\\u0000".length();
    private static final int LONGEST_UNMEASURED = 1 << 12;
    private static final String ESCAPED = "\"\\\n\r\t";
    private static final String ESCAPES = "\"\\nrt";

    private static final long QUOTES = Words.repeat('"');
    private static final long BACKSLASHES = Words.repeat('\\');
    private static final long SPACES = Words.repeat(' ');

    private final Type type;
    private final StringColumnBuffer text = new StringColumnBuffer();
    private final List<JsonValuePrinter> children;
    private final ColumnPrinter leaves;

    /** For each field, all that comes before its value, and after that room for {@link Words#copy}. */
    private final byte[][] keys;

    public JsonValuePrinter(Type type) {
        this(type, null);
    }

    JsonValuePrinter(Type type, @Nullable GrowthListener listener) {
        this.type = type;
        PackageAccess.get().watchGrowth(text, listener);
        leaves = new ColumnPrinter(type, listener);
        children = type.kind() == Type.Kind.LIST
                ? List.of(new JsonValuePrinter(type.element(), listener))
                : type.fields().stream()
                        .map(field -> new JsonValuePrinter(field.type(), listener))
                        .toList();
        keys = new byte[type.fields().size()][];
        for (int field = 0; field < keys.length; field++) {
            byte[] name = type.fields().get(field).name().getBytes(StandardCharsets.UTF_8);
            byte[] key = new byte[LONGEST_ESCAPE * name.length + ",\"\":".length()];
            key[0] = (byte) (field == 0 ? '{' : ',');
            int colon = quote(name, 0, name.length, key, 1);
            key[colon] = ':';
            keys[field] = Arrays.copyOf(key, colon + 1 + Words.COPY_ROOM);
        }
    }

    /** The text of some values, which is JSON as it is, or once it is put in quotes. */
    private record Printed(StringColumn text, boolean lacksQuotes) {
        /** Returns the most bytes that some rows take, each with a comma. */
        long room(int from, int to) {
            return text.byteSize(from, to);
        }

        int copy(int row, byte[] out, int position) {
            if (text.isNull(row)) {
                return NumberPrinter.printAscii("null", out, position);
            }
            int quotes = lacksQuotes ? 1 : 0;
            int start = text.start(row);
            int length = text.end(row) - start;
            out[position] = '"';
            Words.copy(text.bytes(), start, out, position + quotes, length);
            out[position + quotes + length] = '"';
            return position + length + 2 * quotes;
        }
    }

    /** Returns the text of each row of lists or records, with nulls kept, valid until the next call. */
    StringColumn print(Column column) {
        text.clear();
        if (column instanceof ListColumn lists) {
            printLists(lists);
        } else {
            printRecords(((RecordColumn) column)::field, column.size(), /* asLines= */ false);
        }
        text.addNullsOf(column);
        return text.column();
    }

    /** Returns the rows of a chunk with the fields of this printer's records, as lines that lie end to end until the next call. */
    public StringColumn printLines(Chunk rows) {
        text.clear();
        printRecords(rows::column, rows.size(), /* asLines= */ true);
        return text.column();
    }

    private Printed printChild(Column column) {
        if (type.isNested()) {
            return new Printed(print(column), false);
        }
        StringColumn plain = leaves.print(column);
        if (type.isInteger() || type.isDecimal() || type.kind() == Type.Kind.BOOL) {
            return new Printed(plain, false);
        }
        if (column instanceof DoubleColumn floats ? areFinite(floats) : !type.isHeldAsBytes() || needNoEscapes(plain)) {
            return new Printed(plain, !(column instanceof DoubleColumn));
        }
        text.clear();
        printLeaves(column, plain);
        text.addNullsOf(column);
        return new Printed(text.column(), false);
    }

    private static boolean areFinite(DoubleColumn floats) {
        for (int row = 0; row < floats.size(); row++) {
            if (!Double.isFinite(floats.raw(row)) && !floats.isNull(row)) {
                return false;
            }
        }
        return true;
    }

    private static boolean needNoEscapes(StringColumn strings) {
        for (int row = 0; row < strings.size(); row++) {
            if (firstToEscape(strings.bytes(), strings.start(row), strings.end(row)) < strings.end(row)) {
                return false;
            }
        }
        return true;
    }

    /** Returns the position of the first byte in a range that needs an escape, or one at or beyond its end. */
    private static int firstToEscape(byte[] bytes, int start, int end) {
        int position = start;
        do {
            long word = Words.readPadded(bytes, position);
            long odd = Words.firstMatch(word, QUOTES)
                    | Words.firstMatch(word, BACKSLASHES)
                    | ((word - SPACES) & ~word & Words.HIGH_BITS);
            int plain = Long.numberOfTrailingZeros(odd) >>> 3;
            position += plain;
            if (plain < Long.BYTES) {
                break;
            }
        } while (position < end);
        return position;
    }

    private void printLists(ListColumn lists) {
        Printed elements = children.get(0).printChild(lists.elements());
        for (int row = 0; row < lists.size(); row++) {
            byte[] out = text.reserve(2 + Words.COPY_ROOM + elements.room(lists.start(row), lists.end(row)));
            int position = text.position();
            out[position++] = '[';
            for (int element = lists.start(row); element < lists.end(row); element++) {
                position = elements.copy(element, out, position);
                out[position++] = ',';
            }
            int last = lists.start(row) < lists.end(row) ? position - 1 : position;
            out[last] = ']';
            text.finishRow(last + 1);
        }
    }

    private void printRecords(IntFunction<Column> columns, int rows, boolean asLines) {
        Printed[] fields = new Printed[children.size()];
        long room = Words.COPY_ROOM + (long) rows * "{}\n".length();
        for (int field = 0; field < fields.length; field++) {
            fields[field] = children.get(field).printChild(columns.apply(field));
            room += fields[field].room(0, rows) + (long) rows * (keys[field].length - Words.COPY_ROOM);
        }
        byte[] out = text.reserve(room);
        for (int row = 0; row < rows; row++) {
            int end = printRecord(fields, row, out, text.position());
            out[end] = '\n';
            text.finishRow(asLines ? end + 1 : end);
        }
    }

    private int printRecord(Printed[] fields, int row, byte[] out, int start) {
        out[start] = '{';
        int position = fields.length == 0 ? start + 1 : start;
        for (int field = 0; field < fields.length; field++) {
            int length = keys[field].length - Words.COPY_ROOM;
            Words.copy(keys[field], 0, out, position, length);
            position = fields[field].copy(row, out, position + length);
        }
        out[position] = '}';
        return position + 1;
    }

    private void printLeaves(Column column, StringColumn plain) {
        Printed bare = new Printed(plain, false);
        for (int row = 0; row < column.size(); row++) {
            byte[] out =
                    text.reserve(2 + Words.COPY_ROOM + roomToEscape(plain.bytes(), plain.start(row), plain.end(row)));
            if (column.isNull(row)) {
                text.finishRow(text.position());
            } else if (column instanceof DoubleColumn floats && Double.isFinite(floats.raw(row))) {
                text.finishRow(bare.copy(row, out, text.position()));
            } else {
                text.finishRow(quote(plain.bytes(), plain.start(row), plain.end(row), out, text.position()));
            }
        }
    }

    /** Only for long text is it worth a pass to find out how much of it needs no escape. */
    private static long roomToEscape(byte[] bytes, int start, int end) {
        if (end - start <= LONGEST_UNMEASURED) {
            return (long) LONGEST_ESCAPE * (end - start);
        }
        long room = 0;
        for (int index = start; index < end; index++) {
            byte next = bytes[index];
            room += isPlain(next) ? 1 : ESCAPED.indexOf(next) >= 0 ? 2 : LONGEST_ESCAPE;
        }
        return room;
    }

    private static boolean isPlain(byte next) {
        return (next & 0xFF) >= ' ' && next != '"' && next != '\\';
    }

    private static int quote(byte[] bytes, int start, int end, byte[] out, int first) {
        int position = first;
        out[position++] = '"';
        for (int index = start; index < end; index++) {
            byte next = bytes[index];
            if (isPlain(next)) {
                out[position++] = next;
            } else if (ESCAPED.indexOf(next) >= 0) {
                out[position++] = '\\';
                out[position++] = (byte) ESCAPES.charAt(ESCAPED.indexOf(next));
            } else {
                position = Hex.encode(bytes, index, index + 1, out, NumberPrinter.printAscii("\\u00", out, position));
            }
        }
        out[position] = '"';
        return position + 1;
    }
}
