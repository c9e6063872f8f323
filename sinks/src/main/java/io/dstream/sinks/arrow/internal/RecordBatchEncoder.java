package io.dstream.sinks.arrow.internal;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Decimals;
import io.dstream.DoubleColumn;
import io.dstream.ListColumn;
import io.dstream.LongColumn;
import io.dstream.RecordColumn;
import io.dstream.StringColumn;
import io.dstream.Type;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;

/** Lays a chunk out as the buffers of a record batch. What lies under a null is written as zero, so that nothing leaks. */
public final class RecordBatchEncoder {
    /** For each of three buffers, and for the last offset. */
    private static final int MOST_PADDING = 4 * Long.BYTES;

    private final RecordBatchBody body;

    private RecordBatchEncoder(RecordBatchBody body) {
        this.body = body;
    }

    /** Returns a body that the caller must close. */
    public static RecordBatchBody encode(Chunk rows, BufferAllocator memory) {
        List<Column> columns =
                IntStream.range(0, rows.schema().size()).mapToObj(rows::column).toList();
        RecordBatchBody body = new RecordBatchBody(
                rows.size(),
                memory.buffer(columns.stream()
                        .mapToLong(RecordBatchEncoder::mostBytes)
                        .sum()));
        columns.forEach(new RecordBatchEncoder(body)::add);
        return body;
    }

    private static long mostBytes(Column column) {
        long rows = column.size();
        long own = MOST_PADDING + rows + rows * (column.type().isDecimal() ? Decimals.WIDE_BYTES : Long.BYTES);
        if (column instanceof RecordColumn records) {
            return own
                    + IntStream.range(0, column.type().fields().size())
                            .mapToLong(field -> mostBytes(records.field(field)))
                            .sum();
        }
        if (column instanceof ListColumn lists) {
            return own + mostBytes(lists.elements());
        }
        return column instanceof StringColumn ? own + column.byteSize(0, column.size()) : own;
    }

    private void add(Column column) {
        int rows = column.size();
        int present = column.mayHaveNulls() ? addBits(rows, row -> !column.isNull(row)) : rows;
        if (!column.mayHaveNulls()) {
            body.addBuffer(0);
        }
        body.addNode(rows, rows - present);
        Type type = column.type();
        if (column instanceof RecordColumn records) {
            IntStream.range(0, type.fields().size()).forEach(position -> add(records.field(position)));
        } else if (column instanceof ListColumn lists) {
            addLists(lists);
        } else if (type.isDecimal()) {
            addDecimals(column);
        } else if (column instanceof StringColumn strings) {
            addBytes(strings);
        } else if (column instanceof DoubleColumn floats) {
            addFloats(floats, ArrowTypes.width(type));
        } else if (type.kind() == Type.Kind.BOOL) {
            addBits(rows, row -> !column.isNull(row) && ((LongColumn) column).raw(row) != 0);
        } else {
            addLongs((LongColumn) column, ArrowTypes.width(type));
        }
    }

    /** Returns how many bits are set. */
    private int addBits(int rows, IntPredicate isSet) {
        ByteBuffer out = body.addBuffer((rows + 7L) / Byte.SIZE);
        int count = 0;
        for (int first = 0; first < rows; first += Byte.SIZE) {
            int bits = 0;
            for (int bit = Math.min(Byte.SIZE, rows - first) - 1; bit >= 0; bit--) {
                bits = bits << 1 | (isSet.test(first + bit) ? 1 : 0);
            }
            out.put((byte) bits);
            count += Integer.bitCount(bits);
        }
        return count;
    }

    private void addLongs(LongColumn column, int width) {
        ByteBuffer out = body.addBuffer((long) column.size() * width);
        for (int row = 0; row < column.size(); row++) {
            long value = column.isNull(row) ? 0 : column.raw(row);
            switch (width) {
                case Long.BYTES -> out.putLong(row * Long.BYTES, value);
                case Integer.BYTES -> out.putInt(row * Integer.BYTES, (int) value);
                case Short.BYTES -> out.putShort(row * Short.BYTES, (short) value);
                default -> out.put(row, (byte) value);
            }
        }
    }

    private void addFloats(DoubleColumn column, int width) {
        ByteBuffer out = body.addBuffer((long) column.size() * width);
        for (int row = 0; row < column.size(); row++) {
            double value = column.isNull(row) ? 0 : column.raw(row);
            if (width == Double.BYTES) {
                out.putDouble(row * Double.BYTES, value);
            } else {
                out.putFloat(row * Float.BYTES, (float) value);
            }
        }
    }

    private void addDecimals(Column column) {
        ByteBuffer out = body.addDecimals((long) column.size() * Decimals.WIDE_BYTES);
        for (int row = 0; row < column.size(); row++) {
            boolean isNull = column.isNull(row);
            out.putLong(isNull ? 0 : Decimals.low(column, row)).putLong(isNull ? 0 : Decimals.high(column, row));
        }
    }

    private void addLists(ListColumn lists) {
        ByteBuffer offsets = body.addBuffer((lists.size() + 1L) * Integer.BYTES);
        for (int row = 0; row <= lists.size(); row++) {
            offsets.putInt(lists.start(row));
        }
        add(lists.elements());
    }

    private void addBytes(StringColumn column) {
        ByteBuffer offsets =
                body.addBuffer((column.size() + 1L) * Integer.BYTES).putInt(0);
        int total = 0;
        for (int row = 0; row < column.size(); row++) {
            total = Math.addExact(total, column.isNull(row) ? 0 : column.end(row) - column.start(row));
            offsets.putInt(total);
        }
        // Values that lie end to end, as nearly all do, go in one copy.
        ByteBuffer out = body.addBuffer(total);
        int start = 0;
        int end = 0;
        for (int row = 0; row < column.size(); row++) {
            if (!column.isNull(row)) {
                if (column.start(row) != end) {
                    out.put(column.bytes(), start, end - start);
                    start = column.start(row);
                }
                end = column.end(row);
            }
        }
        out.put(column.bytes(), start, end - start);
    }
}
