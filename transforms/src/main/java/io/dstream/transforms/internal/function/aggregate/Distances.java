package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.Decimals;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.Type;
import io.dstream.internal.text.Int128;
import io.dstream.transforms.internal.function.expr.TypeRules;
import org.jspecify.annotations.Nullable;

/**
 * Measures the values of a group from its first, so that a large offset costs no digits, even in integers that no double holds.
 * An accumulator lends it a word of each group for that origin, or two for a decimal.
 */
final class Distances {
    /** A double holds integers of this size, and the distances between them. */
    private static final long EXACT = 1L << 52;

    private final Accumulator owner;
    private final Type type;
    private final boolean isDecimal;
    private final int origin;
    private final long flip;
    private final Int128 number = new Int128();
    private final DoubleColumnBuffer converted = new DoubleColumnBuffer(Type.FLOAT64);

    Distances(Accumulator owner, Type type, int originWord) {
        this.owner = owner;
        this.type = type;
        this.isDecimal = type.isDecimal();
        this.origin = originWord;
        this.flip = TypeRules.isUint64(type) ? Long.MIN_VALUE : 0;
    }

    static int words(Type type) {
        return type.isDecimal() ? 2 : 1;
    }

    /**
     * Returns the distance of a row that is not null, given where its group's words start. If it is the group's first, it becomes the
     * origin.
     */
    double of(Column values, int row, long[] page, int start, boolean isFirst) {
        int at = start + origin;
        if (values instanceof DoubleColumn floats) {
            if (isFirst) {
                page[at] = Double.doubleToRawLongBits(floats.raw(row));
            }
            return floats.raw(row) - Double.longBitsToDouble(page[at]);
        }
        if (isDecimal) {
            if (isFirst) {
                page[at] = Decimals.high(values, row);
                page[at + 1] = Decimals.low(values, row);
            }
            return ofDecimal(Decimals.high(values, row), Decimals.low(values, row), page[at], page[at + 1]);
        }
        long value = ((LongColumn) values).raw(row) ^ flip;
        if (isFirst) {
            page[at] = value;
        }
        return ofInteger(value, page[at]);
    }

    /** Returns a column as floats, valid until the next call, or null if it may have a value that no float holds. */
    @Nullable
    DoubleColumn exactFloats(Column values) {
        if (values instanceof DoubleColumn floats) {
            return floats;
        }
        if (isDecimal || flip != 0 || !convert((LongColumn) values, converted.resize(values.size()))) {
            return null;
        }
        converted.addNullsOf(values);
        return converted.column();
    }

    private static boolean convert(LongColumn values, double[] floats) {
        long bits = 0;
        for (int row = 0; row < values.size(); row++) {
            floats[row] = (double) values.raw(row);
            bits |= values.raw(row) + EXACT;
        }
        return Long.compareUnsigned(bits, 2 * EXACT) < 0;
    }

    /** Makes the value of its type that is nearest to a mean of {@link #exactFloats} the origin of a group, and returns that. */
    double setOriginNear(int group, double mean) {
        long integer = Math.round(mean);
        owner.set(group, origin, type.isFloat() ? Double.doubleToRawLongBits(mean) : integer);
        return type.isFloat() ? mean : (double) integer;
    }

    /** Returns the distance of the origin that a group of another accumulator has. */
    double ofOrigin(Accumulator other, int otherGroup, int group) {
        if (type.isFloat()) {
            return other.getDouble(otherGroup, origin) - owner.getDouble(group, origin);
        }
        long value = other.get(otherGroup, origin);
        long first = owner.get(group, origin);
        return isDecimal
                ? ofDecimal(value, other.get(otherGroup, origin + 1), first, owner.get(group, origin + 1))
                : ofInteger(value, first);
    }

    private static double ofInteger(long value, long first) {
        long distance = value - first;
        boolean overflows = ((value ^ first) & (value ^ distance)) < 0;
        return overflows ? (double) value - (double) first : (double) distance;
    }

    /** A distance too large for 128 bits has no offset to speak of. */
    private double ofDecimal(long high, long low, long firstHigh, long firstLow) {
        return number.set(firstHigh, firstLow).negate().add(high, low)
                ? number.toDouble(type.scale())
                : number.set(high, low).toDouble(type.scale())
                        - number.set(firstHigh, firstLow).toDouble(type.scale());
    }
}
