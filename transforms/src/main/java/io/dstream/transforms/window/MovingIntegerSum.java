package io.dstream.transforms.window;

import io.dstream.LongColumn;
import io.dstream.Type;
import io.dstream.text.Int128;

/** {@code sum} and {@code mean} of integers and times, exactly, in 128 bits. */
final class MovingIntegerSum extends Computing {
    private final boolean isMean;
    private final boolean isUnsigned;
    private final Int128 total = new Int128();
    private long count;

    MovingIntegerSum(Type argument, Type result, boolean isMean) {
        super(result);
        this.isMean = isMean;
        this.isUnsigned = Ordinals.isUnsigned(argument);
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
        } else {
            double mean = Ordinals.wideToDouble(total.high(), low) / (double) count;
            if (type.isFloat()) {
                doubles[row] = mean;
            } else {
                // What the estimate leaves over is small enough to be right in the low half alone.
                long estimate = (long) mean;
                longs[row] = estimate + Math.floorDiv(low - estimate * count + count / 2, count);
            }
        }
    }
}
