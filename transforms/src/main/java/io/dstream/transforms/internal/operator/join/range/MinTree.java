package io.dstream.transforms.internal.operator.join.range;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Some longs under a tree of their minima, which finds a small one among many in logarithmic time. */
final class MinTree {
    /** The children of a node fill a line of the cache. */
    private static final int FAN_OUT_BITS = 3;

    private static final int LAST_CHILD = (1 << FAN_OUT_BITS) - 1;

    /** The values, and then the minima of ever larger blocks of them. */
    private final long[][] levels;

    MinTree(long[] values) {
        List<long[]> all = new ArrayList<>(List.of(values));
        for (long[] below = values; below.length > 1; below = all.get(all.size() - 1)) {
            long[] minima = new long[(below.length + LAST_CHILD) >>> FAN_OUT_BITS];
            Arrays.fill(minima, Long.MAX_VALUE);
            for (int place = 0; place < below.length; place++) {
                minima[place >>> FAN_OUT_BITS] = Math.min(minima[place >>> FAN_OUT_BITS], below[place]);
            }
            all.add(minima);
        }
        this.levels = all.toArray(long[][]::new);
    }

    /** Returns the last place up to a given one whose value is within a limit. There must be one. */
    int lastAtMost(long limit, int from) {
        int level = 0;
        int place = from;
        while (levels[level][place] > limit) {
            if ((place & LAST_CHILD) == 0) {
                level++;
                place >>>= FAN_OUT_BITS;
            }
            place--;
        }
        while (level > 0) {
            level--;
            place = place << FAN_OUT_BITS | LAST_CHILD;
            while (levels[level][place] > limit) {
                place--;
            }
        }
        return place;
    }
}
