package io.dstream.transforms.internal.function.window;

import io.dstream.LongColumn;
import io.dstream.Type;
import io.dstream.internal.text.Int128;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.expr.TypeRules;

/** {@code sum} and {@code mean} of integers and times, exactly, in 128 bits. */
public final class MovingIntegerSum extends MovingNumber {
    private final boolean isMean;
    private final boolean isUnsigned;
    private final Int128 total = new Int128();
    private long count;

    public MovingIntegerSum(Type argument, Type result, boolean isMean) {
        super(result);
        this.isMean = isMean;
        this.isUnsigned = TypeRules.isUint64(argument);
    }

    @Override
    void clear() {
        total.set(0);
        count = 0;
    }

    @Override
    void add(int place) {
        if (!values.isNull(place)) {
            long value = ((LongColumn) values).raw(place);
            total.add(highHalf(value), value);
            count++;
        }
    }

    @Override
    void remove(int place) {
        if (!values.isNull(place)) {
            long value = ((LongColumn) values).raw(place);
            total.add(value == 0 ? 0 : ~highHalf(value), -value);
            count--;
        }
    }

    private long highHalf(long value) {
        return isUnsigned ? 0 : value >> 63;
    }

    @Override
    void emit(int row) {
        long low = total.low();
        if (count == 0) {
            emitNull(row);
        } else if (!isMean) {
            longs[row] = low;
            if (total.high() != highHalf(low)) {
                failForOverflow(row);
            }
        } else if (type.isFloat()) {
            doubles[row] = AggregateMath.wideToDouble(total.high(), low) / (double) count;
        } else {
            longs[row] = AggregateMath.nearestMean(total.high(), low, count);
        }
    }
}
