package io.dstream.transforms.internal.function.window;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.Type;
import io.dstream.internal.text.Doubles;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.window.state.WordColumn;

/** Numbers and times as longs that order as they do: -0.0 equals 0.0, and NaN is above infinity. */
public final class Ordinals {
    private final boolean isFloat;
    private final long flip;

    /** The bits of a NaN are above this, once its sign is dropped. */
    private final long largest;

    /** Reads the words of a {@link WordColumn} of some type. */
    public Ordinals(Type type) {
        this.isFloat = type.isFloat();
        this.flip = TypeRules.isUint64(type) ? Long.MIN_VALUE : 0;
        this.largest = isFloat ? Double.doubleToRawLongBits(Double.POSITIVE_INFINITY) : Long.MAX_VALUE;
    }

    public static long of(Column values, int row) {
        if (values instanceof DoubleColumn floats) {
            return Doubles.orderKey(floats.raw(row));
        }
        return ((LongColumn) values).raw(row) ^ (TypeRules.isUint64(values.type()) ? Long.MIN_VALUE : 0);
    }

    public long of(long word) {
        return isFloat ? Doubles.orderKey(Double.longBitsToDouble(word)) : word ^ flip;
    }

    public boolean isNaN(long word) {
        return (word & Long.MAX_VALUE) > largest;
    }

    /** Returns the double nearest to the number that has an ordinal. */
    public double toDouble(long ordinal) {
        return isFloat ? Doubles.ofOrderKey(ordinal) : Doubles.nearest(ordinal ^ flip, flip != 0);
    }
}
