package io.dstream.transforms.internal.function.window;

import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WindowKernel;
import io.dstream.transforms.internal.function.window.state.WordColumn;

/** {@code ewm_mean(x, alpha)} of floats: the exponentially weighted mean of the values so far. */
public final class EwmMeanKernel extends WindowKernel {
    private static final int MEAN = 0;
    private static final int HAS_MEAN = 1;
    private static final int WORDS = 2;

    private final double alpha;

    public EwmMeanKernel(double alpha) {
        super(WORDS);
        this.alpha = alpha;
    }

    @Override
    protected void apply(WindowBatch batch, WordColumn[] arguments, WordColumn result) {
        WordColumn x = arguments[0];
        int[] groups = batch.groups();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            int at = groups[index] * WORDS;
            if (!x.nulls[index]) {
                double value = Double.longBitsToDouble(x.words[index]);
                double mean = Double.longBitsToDouble(state[at + MEAN]);
                state[at + MEAN] = Double.doubleToRawLongBits(
                        state[at + HAS_MEAN] == 0 ? value : AggregateMath.between(mean, value, alpha));
                state[at + HAS_MEAN] = 1;
            }
            result.words[index] = state[at + MEAN];
            result.nulls[index] = x.nulls[index];
        }
    }
}
