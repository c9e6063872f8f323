package io.dstream.sources.arrow;

import io.dstream.ColumnBuffer;
import io.dstream.Decimals;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.text.Int128;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import org.apache.arrow.vector.FieldVector;

/** Decimals of 128 bits, as decimals or as their text. */
final class DecimalsDecoder extends Decoder {
    static final int WIDTH = 16;

    private final int scale;
    private final String column;
    private final Int128 value = new Int128();

    DecimalsDecoder(Type type, int scale, String column) {
        super(type);
        this.scale = scale;
        this.column = column;
    }

    @Override
    boolean mayMisfit() {
        return type.isDecimal();
    }

    @Override
    void decodeValues(FieldVector vector, int from, int to, ColumnBuffer out) {
        ByteBuffer data = view(vector.getDataBuffer(), from, to, WIDTH);
        out.clear();
        for (int row = 0; row < to - from; row++) {
            value.set(data.getLong(row * WIDTH + Long.BYTES), data.getLong(row * WIDTH));
            if (!type.isDecimal()) {
                ((StringColumnBuffer) out).append(new BigDecimal(value.toBigInteger(), scale).toPlainString());
            } else if (value.fitsDigits(type.precision())) {
                Decimals.append(value.high(), value.low(), out);
            } else if (vector.isNull(from + row)) {
                out.appendNull();
            } else {
                throw new Leeway.Misfit(column, type);
            }
        }
    }
}
