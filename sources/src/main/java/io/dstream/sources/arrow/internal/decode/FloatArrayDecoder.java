package io.dstream.sources.arrow.internal.decode;

import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Type;
import java.nio.ByteBuffer;
import org.apache.arrow.memory.util.Float16;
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
                    : Float16.toFloat(data.getShort(row * Short.BYTES));
        }
    }
}
