package io.dstream.transforms.internal.function.window;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.internal.text.Doubles;
import io.dstream.transforms.internal.function.expr.TypeRules;

/** Numbers and times as longs that order as they do: -0.0 equals 0.0, and NaN is above infinity. */
public final class Ordinals {
    private Ordinals() {}

    public static long of(Column values, int row) {
        if (values instanceof DoubleColumn floats) {
            return Doubles.orderKey(floats.raw(row));
        }
        return ((LongColumn) values).raw(row) ^ (TypeRules.isUint64(values.type()) ? Long.MIN_VALUE : 0);
    }
}
