package io.dstream.transforms.segment;

import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.Type;

/** Finds, across chunks, the rows that follow a pause longer than a gap in one column. */
final class Pauses {
    /** The bit of a row's mark that says that a key changes there, so that time starts afresh. */
    static final long NEW_KEY = 1;

    private static final long AFTER_PAUSE = 2;

    private final Type type;
    private final long longestTicks;
    private final double longest;

    private boolean hasLatest;
    private long latestTicks;
    private double latest;

    Pauses(Gap gap, Type type) {
        this.type = type;
        this.longestTicks = gap.ticksOf(type);
        this.longest = gap.length().doubleValue();
    }

    /** Marks the rows after a pause, and returns the first at which time runs backward, or else the column's size. */
    int mark(Column times, long[] marks) {
        return times instanceof DoubleColumn floats ? markFloats(floats, marks) : markLongs((LongColumn) times, marks);
    }

    private int markLongs(LongColumn times, long[] marks) {
        // Flipping the top bit maps uint64 onto int64 and keeps all differences.
        long flip = type.kind() == Type.Kind.UINT64 ? Long.MIN_VALUE : 0;
        for (int row = 0; row < times.size(); row++) {
            hasLatest &= (marks[row] & NEW_KEY) == 0;
            if (!times.isNull(row)) {
                long ticks = times.raw(row) ^ flip;
                if (hasLatest && ticks < latestTicks) {
                    return row;
                }
                marks[row] |=
                        hasLatest && Long.compareUnsigned(ticks - latestTicks, longestTicks) > 0 ? AFTER_PAUSE : 0;
                latestTicks = ticks;
                hasLatest = true;
            }
        }
        return times.size();
    }

    private int markFloats(DoubleColumn times, long[] marks) {
        for (int row = 0; row < times.size(); row++) {
            hasLatest &= (marks[row] & NEW_KEY) == 0;
            double time = times.get(row);
            if (!Double.isNaN(time)) {
                if (hasLatest && time < latest) {
                    return row;
                }
                marks[row] |= hasLatest && isPause(time) ? AFTER_PAUSE : 0;
                latest = time;
                hasLatest = true;
            }
        }
        return times.size();
    }

    /** Forgives what rounding to floats adds, since from 0.3 to 0.4 is not meant to be longer than 0.1. */
    private boolean isPause(double time) {
        double excess = (time - latest) - longest;
        if (excess <= 0) {
            return false;
        }
        double magnitude = Math.max(Math.abs(time), Math.abs(latest));
        double spacing = type.kind() == Type.Kind.FLOAT32 ? Math.ulp((float) magnitude) : Math.ulp(magnitude);
        return excess > Math.min(spacing + Math.ulp(longest), longest / 2);
    }

    void forget() {
        hasLatest = false;
    }
}
