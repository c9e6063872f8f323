package io.dstream.internal.frame;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.codec.TextCoder;
import io.dstream.internal.text.Words;
import java.util.BitSet;

/** Some rows of a column at rest, where each value takes only the bytes that it needs. Immutable. */
sealed interface StoredColumn {
    /** Stores a copy of a column. */
    static StoredColumn of(Column column, TextCoder coder) {
        if (column instanceof LongColumn longs) {
            return NarrowLongs.unlessWide(longs);
        }
        if (column.type().kind() == Type.Kind.FLOAT32) {
            return Floats.of((DoubleColumn) column);
        }
        StringColumn dictionary = column instanceof StringColumn text ? coder.encode(text) : null;
        if (dictionary == null) {
            return new Plain(column.copy());
        }
        byte[] codes = new byte[column.size()];
        coder.putCodes(codes.length, codes, 0);
        return new CodedTexts(dictionary, codes, nullsOf(column));
    }

    /** Returns a range of rows, using the buffer if they must be widened. */
    Column read(int from, int to, ColumnBuffer buffer, TextCoder coder);

    long byteSize();

    private static BitSet nullsOf(Column column) {
        BitSet nulls = new BitSet(0);
        for (int row = column.mayHaveNulls() ? 0 : column.size(); row < column.size(); row++) {
            if (column.isNull(row)) {
                nulls.set(row);
            }
        }
        return nulls;
    }

    private static Column withNulls(BitSet nulls, int from, int to, ColumnBuffer buffer) {
        for (int row = nulls.nextSetBit(from); row >= 0 && row < to; row = nulls.nextSetBit(row + 1)) {
            buffer.setNull(row - from);
        }
        return buffer.column();
    }

    record Plain(Column column) implements StoredColumn {
        @Override
        public Column read(int from, int to, ColumnBuffer buffer, TextCoder coder) {
            return column.slice(from, to);
        }

        @Override
        public long byteSize() {
            return column.byteSize(0, column.size());
        }
    }

    /** Integers as their distances from the least, each in so many bytes. */
    @SuppressWarnings("ArrayRecordComponent")
    record NarrowLongs(long least, int width, byte[] distances, BitSet nulls) implements StoredColumn {
        static StoredColumn unlessWide(LongColumn column) {
            long least = Long.MAX_VALUE;
            long most = Long.MIN_VALUE;
            for (int row = 0; row < column.size(); row++) {
                if (!column.isNull(row)) {
                    least = Math.min(least, column.raw(row));
                    most = Math.max(most, column.raw(row));
                }
            }
            if (least > most) {
                // There are only nulls.
                least = 0;
                most = 0;
            }
            int width = (Long.SIZE - Long.numberOfLeadingZeros(most - least) + Byte.SIZE - 1) / Byte.SIZE;
            return width > Integer.BYTES
                    ? new Plain(column.copy())
                    : new NarrowLongs(least, width, distances(column, least, width), nullsOf(column));
        }

        /** Each word that is written spoils the next values, before they are written themselves. A null is the least. */
        private static byte[] distances(LongColumn column, long least, int width) {
            byte[] distances = new byte[column.size() * width + Long.BYTES];
            for (int row = 0; row < column.size(); row++) {
                Words.write(distances, row * width, column.isNull(row) ? 0 : column.raw(row) - least);
            }
            return distances;
        }

        @Override
        public Column read(int from, int to, ColumnBuffer buffer, TextCoder coder) {
            long[] values = ((LongColumnBuffer) buffer).resize(to - from);
            long mask = (1L << (width * Byte.SIZE)) - 1;
            for (int row = from; row < to; row++) {
                values[row - from] = least + (Words.read(distances, row * width) & mask);
            }
            return withNulls(nulls, from, to, buffer);
        }

        @Override
        public long byteSize() {
            return (long) distances.length + nulls.size() / Byte.SIZE;
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Floats(float[] values, BitSet nulls) implements StoredColumn {
        static Floats of(DoubleColumn column) {
            float[] values = new float[column.size()];
            for (int row = 0; row < values.length; row++) {
                values[row] = (float) column.raw(row);
            }
            return new Floats(values, nullsOf(column));
        }

        @Override
        public Column read(int from, int to, ColumnBuffer buffer, TextCoder coder) {
            double[] doubles = ((DoubleColumnBuffer) buffer).resize(to - from);
            for (int row = from; row < to; row++) {
                doubles[row - from] = values[row];
            }
            return withNulls(nulls, from, to, buffer);
        }

        @Override
        public long byteSize() {
            return (long) values.length * Float.BYTES + nulls.size() / Byte.SIZE;
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    record CodedTexts(StringColumn dictionary, byte[] codes, BitSet nulls) implements StoredColumn {
        @Override
        public Column read(int from, int to, ColumnBuffer buffer, TextCoder coder) {
            coder.decode(dictionary, codes, from, to - from, (StringColumnBuffer) buffer);
            return withNulls(nulls, from, to, buffer);
        }

        @Override
        public long byteSize() {
            return dictionary.byteSize(0, dictionary.size()) + codes.length + nulls.size() / Byte.SIZE;
        }
    }
}
