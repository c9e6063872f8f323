package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.Decimals;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.Type;
import io.dstream.internal.text.Int128;
import io.dstream.transforms.internal.function.expr.TypeRules;

/**
 * Measures the values of a group from its first, so that a large offset costs no digits, even in integers that no double holds.
 * An accumulator lends it a word of each group for that origin, or two for a decimal.
 */
final class Distances {
    private final Accumulator owner;
    private final Type type;
    private final int origin;
    private final long flip;
    private final Int128 number = new Int128();

    Distances(Accumulator owner, Type type, int originWord) {
        this.owner = owner;
        this.type = type;
        this.origin = originWord;
        this.flip = TypeRules.isUint64(type) ? Long.MIN_VALUE : 0;
    }

    static int words(Type type) {
        return type.isDecimal() ? 2 : 1;
    }

    /** Returns the distance of a row that is not null. If it is its group's first, it becomes the origin. */
    double of(Column values, int row, int group, boolean isFirst) {
        if (values instanceof DoubleColumn floats) {
            if (isFirst) {
                owner.setDouble(group, origin, floats.raw(row));
            }
            return floats.raw(row) - owner.getDouble(group, origin);
        }
        if (type.isDecimal()) {
            if (isFirst) {
                owner.set(group, origin, Decimals.high(values, row));
                owner.set(group, origin + 1, Decimals.low(values, row));
            }
            return ofDecimal(Decimals.high(values, row), Decimals.low(values, row), group);
        }
        long value = ((LongColumn) values).raw(row) ^ flip;
        if (isFirst) {
            owner.set(group, origin, value);
        }
        return ofInteger(value, group);
    }

    /** Returns the distance of the origin that a group of another accumulator has. */
    double ofOrigin(Accumulator other, int otherGroup, int group) {
        if (type.isFloat()) {
            return other.getDouble(otherGroup, origin) - owner.getDouble(group, origin);
        }
        return type.isDecimal()
                ? ofDecimal(other.get(otherGroup, origin), other.get(otherGroup, origin + 1), group)
                : ofInteger(other.get(otherGroup, origin), group);
    }

    private double ofInteger(long value, int group) {
        long first = owner.get(group, origin);
        long distance = value - first;
        boolean overflows = ((value ^ first) & (value ^ distance)) < 0;
        return overflows ? (double) value - (double) first : (double) distance;
    }

    /** A distance too large for 128 bits has no offset to speak of. */
    private double ofDecimal(long high, long low, int group) {
        long firstHigh = owner.get(group, origin);
        long firstLow = owner.get(group, origin + 1);
        return number.set(firstHigh, firstLow).negate().add(high, low)
                ? number.toDouble(type.scale())
                : number.set(high, low).toDouble(type.scale())
                        - number.set(firstHigh, firstLow).toDouble(type.scale());
    }
}
