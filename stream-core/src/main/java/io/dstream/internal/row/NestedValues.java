package io.dstream.internal.row;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.ListColumn;
import io.dstream.ListColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.RecordColumn;
import io.dstream.RecordColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.internal.text.Words;

/** Does what {@link RowFormat} does for lists, which are a length and the elements, and records, a 0 and the fields. */
final class NestedValues {
    private NestedValues() {}

    static long size(Column column, int row) {
        if (column.isNull(row)) {
            return 1;
        }
        if (column instanceof ListColumn lists) {
            long size = RowFormat.longSize(lists.length(row));
            for (int element = lists.start(row); element < lists.end(row); element++) {
                size += size(lists.elements(), element);
            }
            return size;
        }
        if (column instanceof RecordColumn records) {
            long size = 1;
            for (int field = 0; field < column.type().fields().size(); field++) {
                size += size(records.field(field), row);
            }
            return size;
        }
        if (column instanceof StringColumn text) {
            return RowFormat.textSize(text.end(row) - text.start(row));
        }
        return column instanceof LongColumn longs ? RowFormat.longSize(longs.raw(row)) : 1 + Double.BYTES;
    }

    /** Writes a value from a position, and returns the position after it. */
    static int write(Column column, int row, byte[] page, int start) {
        if (column.isNull(row)) {
            return RowFormat.writeNull(page, start);
        }
        if (column instanceof ListColumn lists) {
            int at = RowFormat.writeLong(lists.length(row), page, start);
            for (int element = lists.start(row); element < lists.end(row); element++) {
                at = write(lists.elements(), element, page, at);
            }
            return at;
        }
        if (column instanceof RecordColumn records) {
            page[start] = 0;
            int at = start + 1;
            for (int field = 0; field < column.type().fields().size(); field++) {
                at = write(records.field(field), row, page, at);
            }
            return at;
        }
        if (column instanceof StringColumn text) {
            return RowFormat.writeText(text.bytes(), text.start(row), text.end(row) - text.start(row), page, start);
        }
        return column instanceof LongColumn longs
                ? RowFormat.writeLong(longs.raw(row), page, start)
                : RowFormat.writeDouble(((DoubleColumn) column).raw(row), page, start);
    }

    /** Appends the value at a position, and returns the position after it. */
    static int read(ColumnBuffer buffer, byte[] page, int start) {
        if (page[start] == RowFormat.NULL) {
            buffer.appendNull();
            return start + 1;
        }
        int at = start + 1 + page[start];
        if (buffer instanceof ListColumnBuffer lists) {
            for (long left = RowFormat.readLong(page, start); left > 0; left--) {
                at = read(lists.elements(), page, at);
            }
            lists.finishRow();
        } else if (buffer instanceof RecordColumnBuffer records) {
            for (int field = 0; field < buffer.type().fields().size(); field++) {
                at = read(records.field(field), page, at);
            }
            records.finishRow();
        } else if (buffer instanceof StringColumnBuffer text) {
            int length = RowFormat.textLength(page, start);
            at = start + RowFormat.textSize(length);
            text.append(page, at - length, at);
        } else if (buffer instanceof LongColumnBuffer longs) {
            longs.append(RowFormat.readLong(page, start));
        } else {
            ((DoubleColumnBuffer) buffer).append(Double.longBitsToDouble(Words.read(page, start + 1)));
        }
        return at;
    }
}
