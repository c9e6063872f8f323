package io.dstream.sinks.parquet.internal;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.StringColumn;
import io.dstream.Type;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** The least and the greatest value of a leaf in one row group, as readers use them to skip it. */
final class LeafStatistics {
    /** Longer text is cut, so that the footer stays small. */
    private static final int LONGEST_TEXT = 64;

    private final Type type;
    private boolean isEmpty = true;
    private boolean hasNan;
    private long lowLong = Long.MAX_VALUE;
    private long highLong = Long.MIN_VALUE;
    private double lowDouble = Double.POSITIVE_INFINITY;
    private double highDouble = Double.NEGATIVE_INFINITY;

    /** These keep one byte more than is written, which shows whether the text was cut. */
    private byte[] lowText = {};

    private byte[] highText = {};

    LeafStatistics(Type type) {
        this.type = type;
    }

    /** Takes values of which none is null. */
    void include(Column values) {
        if (values.size() == 0) {
            return;
        }
        if (values instanceof LongColumn longs) {
            includeLongs(longs);
        } else if (values instanceof DoubleColumn doubles) {
            includeDoubles(doubles);
        } else {
            includeText((StringColumn) values);
        }
        isEmpty = false;
    }

    /** Returns what makes a signed comparison order the stored values. */
    private long flip() {
        return type.kind() == Type.Kind.UINT64 ? Long.MIN_VALUE : 0;
    }

    private void includeLongs(LongColumn values) {
        long flip = flip();
        long low = lowLong;
        long high = highLong;
        for (int row = 0; row < values.size(); row++) {
            low = Math.min(low, values.raw(row) ^ flip);
            high = Math.max(high, values.raw(row) ^ flip);
        }
        lowLong = low;
        highLong = high;
    }

    private void includeDoubles(DoubleColumn values) {
        for (int row = 0; row < values.size(); row++) {
            double value = values.raw(row);
            if (!(value >= lowDouble && value <= highDouble)) {
                lowDouble = Math.min(lowDouble, value);
                highDouble = Math.max(highDouble, value);
                hasNan |= Double.isNaN(value);
            }
        }
    }

    private void includeText(StringColumn values) {
        int least = 0;
        int greatest = 0;
        for (int row = 1; row < values.size(); row++) {
            if (values.compare(row, values, least) < 0) {
                least = row;
            } else if (values.compare(row, values, greatest) > 0) {
                greatest = row;
            }
        }
        byte[] low = startOf(values, least);
        byte[] high = startOf(values, greatest);
        lowText = isEmpty || Arrays.compareUnsigned(low, lowText) < 0 ? low : lowText;
        highText = Arrays.compareUnsigned(high, highText) > 0 ? high : highText;
    }

    private static byte[] startOf(StringColumn values, int row) {
        int start = values.start(row);
        return Arrays.copyOfRange(values.bytes(), start, start + Math.min(values.end(row) - start, LONGEST_TEXT + 1));
    }

    /** Gives no bounds beside a NaN, since some readers order it above them and would skip it all the same. */
    Statistics toStatistics() {
        Statistics statistics = new Statistics();
        if (isEmpty || hasNan) {
            return statistics;
        }
        if (type.isFloat()) {
            // The format wants a zero to be negative as the least value and positive as the greatest.
            return statistics
                    .setNan_count(0)
                    .setMin_value(plain(lowDouble == 0 ? -0.0 : lowDouble))
                    .setMax_value(plain(highDouble + 0.0));
        }
        if (!type.isHeldAsBytes()) {
            return statistics.setMin_value(plain(lowLong ^ flip())).setMax_value(plain(highLong ^ flip()));
        }
        if (type.isDecimal()) {
            return statistics.setMin_value(twosComplement(lowText)).setMax_value(twosComplement(highText));
        }
        byte[] high = highText.length <= LONGEST_TEXT ? highText : above(highText);
        return high == null
                ? statistics
                : statistics
                        .setMin_value(lowText.length <= LONGEST_TEXT ? lowText : below(lowText))
                        .setIs_min_value_exact(lowText.length <= LONGEST_TEXT)
                        .setMax_value(high)
                        .setIs_max_value_exact(highText.length <= LONGEST_TEXT);
    }

    private byte[] plain(double value) {
        return plain(
                type.kind() == Type.Kind.FLOAT32
                        ? Float.floatToIntBits((float) value)
                        : Double.doubleToLongBits(value));
    }

    private byte[] plain(long value) {
        PageBuffer bytes = new PageBuffer();
        bytes.writeLow(value, LeafTypes.width(type));
        return bytes.toArray();
    }

    private static byte[] twosComplement(byte[] wideDecimal) {
        byte[] bytes = wideDecimal.clone();
        bytes[0] ^= Byte.MIN_VALUE;
        return bytes;
    }

    /** Cuts text short, between characters. */
    private static byte[] below(byte[] text) {
        int end = LONGEST_TEXT;
        while (end > 0 && (text[end] & 0xC0) == 0x80) {
            end--;
        }
        return Arrays.copyOf(text, end);
    }

    /** Cuts text short at an ASCII character and raises that, which leaves it valid UTF-8. */
    private static byte @Nullable [] above(byte[] text) {
        for (int last = LONGEST_TEXT - 1; last >= 0; last--) {
            if (text[last] >= 0 && text[last] < Byte.MAX_VALUE) {
                byte[] bound = Arrays.copyOf(text, last + 1);
                bound[last]++;
                return bound;
            }
        }
        return null;
    }
}
