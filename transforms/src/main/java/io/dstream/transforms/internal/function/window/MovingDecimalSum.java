package io.dstream.transforms.internal.function.window;

import io.dstream.Decimals;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Int128;
import io.dstream.transforms.internal.function.expr.AggregateMath;

/** {@code sum} and {@code mean} of decimals, exactly. It counts how often 128 bits wrap, so only a result can overflow. */
public final class MovingDecimalSum extends MovingNumber {
    private final Int128 total = new Int128();
    private final Int128 value = new Int128();
    private long wraps;
    private long count;

    /** Makes a mean if the result is a float, and else a sum. */
    public MovingDecimalSum(Type result) {
        super(result);
    }

    @Override
    void clear() {
        total.set(0);
        wraps = 0;
        count = 0;
    }

    @Override
    void add(int place) {
        if (!values.isNull(place)) {
            include(value.read(values, place));
            count++;
        }
    }

    @Override
    void remove(int place) {
        if (!values.isNull(place)) {
            include(value.read(values, place).negate());
            count--;
        }
    }

    private void include(Int128 addend) {
        if (!total.add(addend.high(), addend.low())) {
            wraps += addend.high() < 0 ? -1 : 1;
        }
    }

    @Override
    void emit(int row) {
        if (count == 0) {
            emitNull(row);
        } else if (type.isFloat()) {
            doubles[row] = AggregateMath.decimalMean(total, wraps, values.type().scale(), count);
        } else if (wraps != 0 || !total.fitsDigits(type.precision())) {
            failForOverflow(row);
        } else if (buffer instanceof StringColumnBuffer wide) {
            wide.finishRow(
                    row, Decimals.write(total.high(), total.low(), wide.reserve(Decimals.WIDE_BYTES), wide.position()));
        } else {
            longs[row] = total.low();
        }
    }
}
