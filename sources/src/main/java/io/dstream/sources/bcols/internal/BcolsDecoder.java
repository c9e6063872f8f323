package io.dstream.sources.bcols.internal;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DataException;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.Place;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.internal.text.Utf8Syntax;
import io.dstream.internal.text.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;

/** Turns the next values in a window into a column. */
final class BcolsDecoder {
    private static final int LAST_VARINT_SHIFT = 63;

    private final BcolsColumnBytes window;
    private final ColumnBuffer buffer;
    private final Dtype dtype;

    BcolsDecoder(BcolsColumnBytes window) {
        this.window = window;
        this.dtype = window.file.dtype();
        this.buffer = ColumnBuffer.of(dtype.type());
    }

    /** Returns values that the window holds, given how many came before them. */
    Column next(int rows, long rowsBefore) {
        ByteBuffer in = ByteBuffer.wrap(window.bytes).position(window.position).order(ByteOrder.LITTLE_ENDIAN);
        if (buffer instanceof StringColumnBuffer strings) {
            readStrings(in, strings, rows, rowsBefore);
        } else if (buffer instanceof DoubleColumnBuffer floats) {
            readFloats(in, floats, rows);
        } else {
            long[] values = ((LongColumnBuffer) buffer).resize(rows);
            for (int row = 0; row < rows; row++) {
                values[row] = readInteger(in, rowsBefore + row);
            }
        }
        window.consume(rows, in.position());
        return buffer.column();
    }

    private void readFloats(ByteBuffer in, DoubleColumnBuffer floats, int rows) {
        boolean single = dtype == Dtype.FLOAT32;
        long nullBits = single ? NullFloats.FLOAT32 : NullFloats.FLOAT64;
        double[] values = floats.resize(rows);
        for (int row = 0; row < rows; row++) {
            long bits = single ? in.getInt() : in.getLong();
            values[row] = single ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
            if (bits == nullBits) {
                floats.setNull(row);
            }
        }
    }

    private long readInteger(ByteBuffer in, long row) {
        return switch (dtype) {
            case INT8 -> in.get();
            case UINT8 -> Byte.toUnsignedLong(in.get());
            case INT16 -> in.getShort();
            case UINT16 -> Short.toUnsignedLong(in.getShort());
            case INT32 -> in.getInt();
            case UINT32 -> Integer.toUnsignedLong(in.getInt());
            case UVARINT -> readVarint(in, row);
            case VARINT -> {
                long zigzag = readVarint(in, row);
                yield (zigzag >>> 1) ^ -(zigzag & 1);
            }
            default -> in.getLong();
        };
    }

    private long readVarint(ByteBuffer in, long row) {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            int next = Byte.toUnsignedInt(in.get());
            if (shift == LAST_VARINT_SHIFT && next > 1) {
                throw fault(row, "the " + dtype + " has more than 64 bits.");
            }
            value |= (next & 0x7FL) << shift;
            if (next < 0x80) {
                return value;
            }
        }
    }

    private void readStrings(ByteBuffer in, StringColumnBuffer strings, int rows, long rowsBefore) {
        strings.borrow(window.bytes, rows);
        int start = in.position();
        for (int row = 0; row < rows; row++) {
            int end = Words.indexOf(window.bytes, start, window.limit, (byte) '\n');
            strings.set(row, start, end);
            start = end + 1;
        }
        int invalid = Utf8Syntax.firstInvalid(window.bytes, in.position(), start);
        if (invalid < start) {
            StringColumn text = strings.column();
            long row = IntStream.range(0, rows)
                    .filter(each -> text.end(each) < invalid)
                    .count();
            throw fault(rowsBefore + row, "the string is not valid UTF-8.");
        }
        in.position(start);
    }

    private DataException fault(long row, String problem) {
        return new DataException(window.file
                .diagnostic(", row " + (row + 1) + ": " + problem)
                .at(Place.row(window.file.path().toString(), row + 1)));
    }
}
