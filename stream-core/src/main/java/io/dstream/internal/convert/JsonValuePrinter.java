package io.dstream.internal.convert;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.ListColumn;
import io.dstream.RecordColumn;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Hex;
import io.dstream.internal.text.NumberPrinter;
import java.util.List;

/**
 * Prints each value of a column as JSON, a whole child column at a time. What JSON has no literal for (a time, a binary
 * value, NaN) is a string of its usual text.
 */
final class JsonValuePrinter {
    private static final int LONGEST_ESCAPE = "\\u0000".length();
    private static final int LONGEST_UNMEASURED = 1 << 12;
    private static final String ESCAPED = "\"\\\n\r\t";
    private static final String ESCAPES = "\"\\nrt";

    private final Type type;
    private final StringColumnBuffer text = new StringColumnBuffer();
    private final List<JsonValuePrinter> children;
    private final ColumnPrinter leaves;
    private final StringColumn keys;

    JsonValuePrinter(Type type) {
        this.type = type;
        leaves = new ColumnPrinter(type);
        children = type.kind() == Type.Kind.LIST
                ? List.of(new JsonValuePrinter(type.element()))
                : type.fields().stream()
                        .map(field -> new JsonValuePrinter(field.type()))
                        .toList();
        StringColumnBuffer names = new StringColumnBuffer();
        type.fields().forEach(field -> names.append(field.name()));
        keys = names.size() == 0 ? names.column() : new JsonValuePrinter(Type.STRING).print(names.column());
    }

    /** Returns the text of each row, with nulls kept, valid until the next call. */
    StringColumn print(Column column) {
        text.clear();
        if (column instanceof ListColumn lists) {
            printLists(lists);
        } else if (column instanceof RecordColumn records) {
            printRecords(records);
        } else if (type.isInteger() || type.isDecimal() || type.kind() == Type.Kind.BOOL) {
            return leaves.print(column);
        } else {
            printLeaves(column);
        }
        text.addNullsOf(column);
        return text.column();
    }

    private void printLists(ListColumn lists) {
        StringColumn elements = children.get(0).print(lists.elements());
        for (int row = 0; row < lists.size(); row++) {
            byte[] out = text.reserve(2 + elements.byteSize(lists.start(row), lists.end(row)));
            int position = text.position();
            out[position++] = '[';
            for (int element = lists.start(row); element < lists.end(row); element++) {
                position = copy(elements, element, out, position);
                out[position++] = ',';
            }
            close(']', out, position);
        }
    }

    private void printRecords(RecordColumn records) {
        StringColumn[] fields = new StringColumn[children.size()];
        long frame = 2 + keys.byteSize(0, fields.length);
        for (int field = 0; field < fields.length; field++) {
            fields[field] = children.get(field).print(records.field(field));
        }
        for (int row = 0; row < records.size(); row++) {
            long length = frame;
            for (StringColumn field : fields) {
                length += field.end(row) - field.start(row);
            }
            byte[] out = text.reserve(length);
            int position = text.position();
            out[position++] = '{';
            for (int field = 0; field < fields.length && !records.isNull(row); field++) {
                position = copy(keys, field, out, position);
                out[position++] = ':';
                position = copy(fields[field], row, out, position);
                out[position++] = ',';
            }
            close('}', out, position);
        }
    }

    /** Ends a row with a bracket, in place of the last comma if there is one. */
    private void close(char bracket, byte[] out, int position) {
        int last = out[position - 1] == ',' ? position - 1 : position;
        out[last] = (byte) bracket;
        text.finishRow(last + 1);
    }

    private void printLeaves(Column column) {
        StringColumn plain = leaves.print(column);
        for (int row = 0; row < column.size(); row++) {
            byte[] out = text.reserve(2 + roomToEscape(plain.bytes(), plain.start(row), plain.end(row)));
            if (column.isNull(row)) {
                text.finishRow(text.position());
            } else if (column instanceof DoubleColumn floats && Double.isFinite(floats.raw(row))) {
                text.finishRow(copy(plain, row, out, text.position()));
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

    private static int copy(StringColumn values, int row, byte[] out, int position) {
        if (values.isNull(row)) {
            return NumberPrinter.printAscii("null", out, position);
        }
        int length = values.end(row) - values.start(row);
        System.arraycopy(values.bytes(), values.start(row), out, position, length);
        return position + length;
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
