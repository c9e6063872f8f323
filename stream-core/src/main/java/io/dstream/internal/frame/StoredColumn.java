package io.dstream.internal.frame;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Type;
import java.util.BitSet;

/** Some rows of a column at rest, where each value takes only the width of its type. Immutable. */
sealed interface StoredColumn {
    /** Stores a copy of a column. */
    static StoredColumn of(Column column) {
        return width(column.type()) < Long.BYTES ? Packed.of(column) : new Plain(column.copy());
    }

    /** Returns the bytes that a value takes at rest; for text, those that locate it. */
    private static int width(Type type) {
        return switch (type.kind()) {
            case BOOL, INT8, UINT8 -> Byte.BYTES;
            case INT16, UINT16 -> Short.BYTES;
            case INT32, UINT32, FLOAT32, DATE -> Integer.BYTES;
            case DECIMAL -> type.highest() <= Integer.MAX_VALUE ? Integer.BYTES : Long.BYTES;
            default -> Long.BYTES;
        };
    }

    /** Returns a range of rows, using the buffer if they must be widened. */
    Column read(int from, int to, ColumnBuffer buffer);

    long byteSize();

    record Plain(Column column) implements StoredColumn {
        @Override
        public Column read(int from, int to, ColumnBuffer buffer) {
            return column.slice(from, to);
        }

        @Override
        public long byteSize() {
            return column.byteSize(0, column.size());
        }
    }

    final class Packed implements StoredColumn {
        private final byte[] bytes;
        private final BitSet nulls;

        private Packed(byte[] bytes, BitSet nulls) {
            this.bytes = bytes;
            this.nulls = nulls;
        }

        static Packed of(Column column) {
            int width = width(column.type());
            Output out = new Output(column.size() * width);
            BitSet nulls = new BitSet();
            for (int row = 0; row < column.size(); row++) {
                if (column.isNull(row)) {
                    nulls.set(row);
                }
                int bits = column instanceof DoubleColumn floats
                        ? Float.floatToRawIntBits((float) floats.raw(row))
                        : (int) ((LongColumn) column).raw(row);
                out.writeInt(bits, width);
            }
            return new Packed(out.getBuffer(), nulls);
        }

        @Override
        public Column read(int from, int to, ColumnBuffer buffer) {
            int width = width(buffer.type());
            Input in = new Input(bytes, from * width, (to - from) * width);
            if (buffer instanceof DoubleColumnBuffer floats) {
                double[] values = floats.resize(to - from);
                for (int row = 0; row < to - from; row++) {
                    values[row] = Float.intBitsToFloat(in.readInt(width));
                }
            } else {
                long[] values = ((LongColumnBuffer) buffer).resize(to - from);
                boolean signed = buffer.type().holds(-1);
                int spareBits = Long.SIZE - Byte.SIZE * width;
                for (int row = 0; row < to - from; row++) {
                    long raised = (long) in.readInt(width) << spareBits;
                    values[row] = signed ? raised >> spareBits : raised >>> spareBits;
                }
            }
            for (int row = nulls.nextSetBit(from); row >= 0 && row < to; row = nulls.nextSetBit(row + 1)) {
                buffer.setNull(row - from);
            }
            return buffer.column();
        }

        @Override
        public long byteSize() {
            return (long) bytes.length + nulls.size() / Byte.SIZE;
        }
    }
}
