package io.dstream.sinks.parquet.internal;

import io.dstream.Column;
import io.dstream.Decimals;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.internal.text.Words;

/** Writes values, none of them null, one after another. */
final class PlainEncoder {
    private PlainEncoder() {}

    static void write(Column values, PageBuffer out) {
        Type type = values.type();
        if (values instanceof StringColumn text) {
            if (type.isDecimal()) {
                wideDecimals(text, out);
            } else {
                prefixed(text, out);
            }
        } else if (type.kind() == Type.Kind.BOOL) {
            bools((LongColumn) values, out);
        } else {
            int width = LeafTypes.width(type);
            byte[] bytes = out.reserve((long) values.size() * width);
            if (values instanceof LongColumn longs) {
                integers(longs, width, bytes, out.size);
            } else if (width == Double.BYTES) {
                doubles((DoubleColumn) values, bytes, out.size);
            } else {
                floats((DoubleColumn) values, bytes, out.size);
            }
            out.size += values.size() * width;
        }
    }

    /** A narrow value is written as a whole word too, whose upper half the next one replaces. */
    private static void integers(LongColumn values, int width, byte[] bytes, int start) {
        for (int row = 0; row < values.size(); row++) {
            Words.write(bytes, start + row * width, values.raw(row));
        }
    }

    private static void doubles(DoubleColumn values, byte[] bytes, int start) {
        for (int row = 0; row < values.size(); row++) {
            Words.write(bytes, start + row * Double.BYTES, Double.doubleToRawLongBits(values.raw(row)));
        }
    }

    private static void floats(DoubleColumn values, byte[] bytes, int start) {
        for (int row = 0; row < values.size(); row++) {
            Words.write(bytes, start + row * Float.BYTES, Float.floatToRawIntBits((float) values.raw(row)));
        }
    }

    private static void bools(LongColumn values, PageBuffer out) {
        for (int first = 0; first < values.size(); first += Byte.SIZE) {
            long bits = 0;
            for (int row = first; row < Math.min(first + Byte.SIZE, values.size()); row++) {
                bits |= values.raw(row) << (row - first);
            }
            out.writeLow(bits, 1);
        }
    }

    private static void prefixed(StringColumn values, PageBuffer out) {
        for (int row = 0; row < values.size(); row++) {
            int length = values.end(row) - values.start(row);
            byte[] bytes = out.reserve((long) Integer.BYTES + length);
            Words.write(bytes, out.size, length);
            Words.copy(values.bytes(), values.start(row), bytes, out.size + Integer.BYTES, length);
            out.size += Integer.BYTES + length;
        }
    }

    private static void wideDecimals(StringColumn values, PageBuffer out) {
        for (int row = 0; row < values.size(); row++) {
            out.writeLow(Long.reverseBytes(Decimals.high(values, row)), Long.BYTES);
            out.writeLow(Long.reverseBytes(Decimals.low(values, row)), Long.BYTES);
        }
    }
}
