package io.dstream.sources.arrow.internal.decode;

import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Type;
import java.nio.ByteBuffer;
import org.apache.arrow.vector.types.FloatingPointPrecision;

/** Floats of 16, 32 or 64 bits. */
final class FloatArrayDecoder extends ArrayDecoder {
    private final int width;

    FloatArrayDecoder(FloatingPointPrecision precision) {
        super(precision == FloatingPointPrecision.DOUBLE ? Type.FLOAT64 : Type.FLOAT32);
        this.width = switch (precision) {
            case HALF -> Short.BYTES;
            case SINGLE -> Float.BYTES;
            case DOUBLE -> Double.BYTES;
        };
    }

    @Override
    void decodeValues(ArrayData array, int from, int to, ColumnBuffer out) {
        ByteBuffer data = array.primary().view(from, to, width);
        double[] values = ((DoubleColumnBuffer) out).resize(to - from);
        if (width == Double.BYTES) {
            data.asDoubleBuffer().get(values, 0, to - from);
            return;
        }
        for (int row = 0; row < to - from; row++) {
            values[row] = width == Float.BYTES
                    ? data.getFloat(row * Float.BYTES)
                    : halfFloat(data.getShort(row * Short.BYTES));
        }
    }

    /** Neither Java 17 nor the Arrow of Spark 3.5 has this conversion. */
    private static float halfFloat(short bits) {
        int exponent = (bits >> 10) & 0x1F;
        int fraction = bits & 0x3FF;
        float magnitude = switch (exponent) {
            case 0 -> Math.scalb((float) fraction, -24);
            case 0x1F -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
            default -> Math.scalb((float) (0x400 + fraction), exponent - 25);
        };
        return bits < 0 ? -magnitude : magnitude;
    }
}
