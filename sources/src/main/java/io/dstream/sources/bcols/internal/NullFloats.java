package io.dstream.sources.bcols.internal;

import io.dstream.DoubleColumn;

/** Bcols has no nulls, so a null float is a NaN with a payload of its own. To other programs it is a NaN like any other. */
public final class NullFloats {
    /** The bits of a null float64: a quiet NaN with the payload 1954, as in R's {@code NA}. */
    static final long FLOAT64 = 0x7FF8_0000_0000_07A2L;

    static final int FLOAT32 = 0x7FC0_07A2;

    private NullFloats() {}

    /** Returns the bits that store a row in so many bytes. A NaN loses its payload, so that it cannot pass for a null. */
    public static long bits(DoubleColumn column, int row, int width) {
        if (width == Float.BYTES) {
            return column.isNull(row) ? FLOAT32 : Float.floatToIntBits((float) column.raw(row));
        }
        return column.isNull(row) ? FLOAT64 : Double.doubleToLongBits(column.raw(row));
    }
}
