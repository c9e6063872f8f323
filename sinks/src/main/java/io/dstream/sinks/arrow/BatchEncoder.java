package io.dstream.sinks.arrow;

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
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.compression.CompressionCodec;
import org.apache.arrow.vector.compression.CompressionUtil;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/** Lays a chunk out as the buffers of a record batch. What lies under a null is written as zero, so that nothing leaks. */
final class BatchEncoder {
    private final BufferAllocator memory;
    private final List<ArrowFieldNode> nodes = new ArrayList<>();
    private final List<ArrowBuf> buffers = new ArrayList<>();

    private BatchEncoder(BufferAllocator memory) {
        this.memory = memory;
    }

    /** Returns a batch that the caller must close. */
    static ArrowRecordBatch encode(Chunk rows, BufferAllocator memory, CompressionCodec codec) {
        BatchEncoder encoder = new BatchEncoder(memory);
        try {
            for (int position = 0; position < rows.schema().size(); position++) {
                encoder.add(rows.column(position));
            }
            encoder.buffers.replaceAll(plain -> codec.compress(memory, plain));
            return new ArrowRecordBatch(
                    rows.size(), encoder.nodes, encoder.buffers, CompressionUtil.createBodyCompression(codec), true);
        } finally {
            encoder.buffers.forEach(ArrowBuf::close);
        }
    }

    private void add(Column column) {
        int rows = column.size();
        int present = column.mayHaveNulls() ? addBits(rows, row -> !column.isNull(row)) : rows;
        if (!column.mayHaveNulls()) {
            addBuffer(0);
        }
        nodes.add(new ArrowFieldNode(rows, rows - present));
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

    private ByteBuffer addBuffer(long length) {
        ArrowBuf buffer = memory.buffer(length);
        buffers.add(buffer);
        return buffer.writerIndex(length).nioBuffer(0, Math.toIntExact(length)).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Returns how many bits are set. */
    private int addBits(int rows, IntPredicate isSet) {
        ByteBuffer out = addBuffer((rows + 7L) / Byte.SIZE);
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
        ByteBuffer out = addBuffer((long) column.size() * width);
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
        ByteBuffer out = addBuffer((long) column.size() * width);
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
        ByteBuffer out = addBuffer((long) column.size() * Decimals.WIDE_BYTES);
        for (int row = 0; row < column.size(); row++) {
            boolean isNull = column.isNull(row);
            out.putLong(isNull ? 0 : Decimals.low(column, row)).putLong(isNull ? 0 : Decimals.high(column, row));
        }
    }

    private void addLists(ListColumn lists) {
        ByteBuffer offsets = addBuffer((lists.size() + 1L) * Integer.BYTES);
        for (int row = 0; row <= lists.size(); row++) {
            offsets.putInt(lists.start(row));
        }
        add(lists.elements());
    }

    private void addBytes(StringColumn column) {
        ByteBuffer offsets = addBuffer((column.size() + 1L) * Integer.BYTES).putInt(0);
        int total = 0;
        for (int row = 0; row < column.size(); row++) {
            total = Math.addExact(total, column.isNull(row) ? 0 : column.end(row) - column.start(row));
            offsets.putInt(total);
        }
        // Values that lie end to end, as nearly all do, go in one copy.
        ByteBuffer out = addBuffer(total);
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
