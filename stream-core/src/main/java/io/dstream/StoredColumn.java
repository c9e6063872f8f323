package io.dstream;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import java.util.BitSet;

/** Some rows of a column at rest, where each value takes only the width of its type. Immutable. */
sealed interface StoredColumn {
    /** Stores a copy of a column. */
    static StoredColumn of(Column column) {
        return column.type().width() < Long.BYTES ? Packed.of(column) : new Plain(column.copy());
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
            int width = column.type().width();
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
            int width = buffer.type().width();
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
