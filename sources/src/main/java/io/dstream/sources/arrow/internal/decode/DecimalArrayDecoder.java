package io.dstream.sources.arrow.internal.decode;

import io.dstream.ColumnBuffer;
import io.dstream.Decimals;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Int128;
import java.math.BigDecimal;
import java.nio.ByteBuffer;

/** Decimals of up to 128 bits, as decimals or as their text. */
final class DecimalArrayDecoder extends ArrayDecoder {
    static final int WIDEST = 16;

    private final int width;

    private final int scale;
    private final String column;
    private final Int128 value = new Int128();

    DecimalArrayDecoder(Type type, int width, int scale, String column) {
        super(type);
        this.width = width;
        this.scale = scale;
        this.column = column;
    }

    @Override
    public boolean mayMisfit() {
        return type.isDecimal();
    }

    @Override
    long valueBytes(ArrayData array, int from, int to) {
        return type.isHeldAsBytes() ? (long) (to - from) * WIDEST : 0;
    }

    @Override
    void decodeValues(ArrayData array, int from, int to, ColumnBuffer out) {
        ByteBuffer data = array.primary().view(from, to, width);
        out.clear();
        for (int row = 0; row < to - from; row++) {
            long low = width == Integer.BYTES ? data.getInt(row * width) : data.getLong(row * width);
            value.set(width == WIDEST ? data.getLong(row * width + Long.BYTES) : low >> 63, low);
            if (!type.isDecimal()) {
                ((StringColumnBuffer) out).append(new BigDecimal(value.toBigInteger(), scale).toPlainString());
            } else if (value.fitsDigits(type.precision())) {
                Decimals.append(value.high(), value.low(), out);
            } else if (array.isNull(from + row)) {
                out.appendNull();
            } else {
                throw new TypeWidening.Misfit(column, type);
            }
        }
    }
}
