package io.dstream.transforms.internal.function.window;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Decimals;
import io.dstream.Type;
import io.dstream.internal.text.Int128;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WordColumn;

/** {@code sum} and {@code mean} of decimals, exactly. It counts how often 128 bits wrap, so only a result can overflow. */
public final class MovingDecimalSum extends MovingAggregate {
    // The words of a group. An entry has the same two halves after its stamp.
    private static final int COUNT = 0;
    private static final int LOW = 1;
    private static final int HIGH = 2;
    private static final int WRAPS = 3;
    private static final int WORDS = 4;

    private final Type result;
    private final ColumnBuffer sums;
    private final Int128 total = new Int128();
    private final Int128 value = new Int128();

    /** Makes a mean if the result is a float, and else a sum. */
    public MovingDecimalSum(Type result) {
        super(WORDS, HIGH + 1);
        this.result = result;
        this.sums = ColumnBuffer.of(result);
    }

    @Override
    WordColumn begin(WindowBatch batch, WordColumn[] arguments) {
        sums.clear();
        return arguments[1];
    }

    @Override
    void add(int group, long stamp, long x, long y) {
        include(group, type.isHeldAsBytes() ? value.read(values, (int) x) : value.set(x), 1);
        if (slides()) {
            frames.add(stamp, value.low());
            frames.words()[frames.newest() + HIGH] = value.high();
        }
    }

    @Override
    void remove(int group, long[] words, int entry) {
        include(group, value.set(words[entry + HIGH], words[entry + LOW]).negate(), -1);
    }

    private void include(int group, Int128 addend, int count) {
        int at = group * width;
        if (!total.set(state[at + HIGH], state[at + LOW]).add(addend.high(), addend.low())) {
            state[at + WRAPS] += addend.high() < 0 ? -1 : 1;
        }
        state[at + COUNT] += count;
        state[at + LOW] = total.low();
        state[at + HIGH] = total.high();
    }

    @Override
    void emit(int group, int index) {
        int at = group * width;
        if (state[at + COUNT] == 0) {
            return;
        }
        total.set(state[at + HIGH], state[at + LOW]);
        if (result.isFloat()) {
            giveFloat(index, AggregateMath.decimalMean(total, state[at + WRAPS], type.scale(), state[at + COUNT]));
        } else if (state[at + WRAPS] != 0 || !total.fitsDigits(result.precision())) {
            failForOverflow(index, result);
        } else if (result.isHeldAsBytes()) {
            give(index, sums.size());
            Decimals.append(total.high(), total.low(), sums);
        } else {
            give(index, total.low());
        }
    }

    @Override
    protected Column resultValues() {
        return sums.column();
    }
}
