package io.dstream.transforms.internal.operator.fill;

import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.AggregateMath;
import io.dstream.transforms.internal.function.window.Ordinals;
import io.dstream.transforms.internal.function.window.Timeline;
import io.dstream.transforms.internal.function.window.state.WindowBatch;
import io.dstream.transforms.internal.function.window.state.WindowKernel;
import io.dstream.transforms.internal.function.window.state.WordColumn;

/**
 * Fills a null or NaN among floats or times from the line between the nearest values on both sides. It takes the values, their
 * stamps, and the next values with their offsets, as {@link NearestKernel}s gave them going backward.
 */
final class LineKernel extends WindowKernel {
    private final Timeline timeline;

    /** Takes the line of the stamps, whose reach is the greatest distance between the two ends. */
    LineKernel(Timeline timeline) {
        super(NearestKernel.WORDS);
        this.timeline = timeline;
    }

    @Override
    protected void apply(WindowBatch batch, WordColumn[] arguments, WordColumn result) {
        WordColumn given = arguments[0];
        WordColumn stamps = arguments[1];
        WordColumn offsets = arguments[3];
        Ordinals ordinals = new Ordinals(given.type);
        int[] groups = batch.groups();
        for (int index = batch.from(), to = batch.to(); index < to; index++) {
            int at = groups[index] * NearestKernel.WORDS;
            result.words[index] = given.words[index];
            result.nulls[index] = given.nulls[index];
            if (!given.nulls[index] && !ordinals.isNaN(given.words[index])) {
                state[at + NearestKernel.IS_KNOWN] = stamps.nulls[index] ? 0 : 1;
                state[at + NearestKernel.VALUE] = given.words[index];
                state[at + NearestKernel.STAMP] = stamps.words[index];
            } else if (!offsets.nulls[index] && state[at + NearestKernel.IS_KNOWN] != 0) {
                long start = state[at + NearestKernel.STAMP];
                long now = stamps.words[index];
                long end = now + offsets.words[index];
                if (end >= now && !timeline.isBeyondReach(start, end)) {
                    double share = now == start ? 0 : timeline.distance(start, now) / timeline.distance(start, end);
                    result.words[index] =
                            between(given.type, state[at + NearestKernel.VALUE], arguments[2].words[index], share);
                    result.nulls[index] = false;
                }
            }
        }
    }

    private static long between(Type type, long from, long to, double share) {
        if (!type.isFloat()) {
            return AggregateMath.between(from, to, share);
        }
        double value =
                AggregateMath.between(Double.longBitsToDouble(from) + 0.0, Double.longBitsToDouble(to) + 0.0, share);
        return Double.doubleToRawLongBits(type.kind() == Type.Kind.FLOAT32 ? (float) value : value);
    }
}
