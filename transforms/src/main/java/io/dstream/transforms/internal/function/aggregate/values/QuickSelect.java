package io.dstream.transforms.internal.function.aggregate.values;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongConsumer;

/** Finds the long of some rank among others, and the next above it, without sorting them. */
public final class QuickSelect {
    private static final int FEW = 8;

    /** Among so many longs, it pays to find pivots from a sample. */
    private static final int MANY = 1 << 12;

    private static final int MOST_DIGIT_BITS = 16;

    /** The long of a rank, and that of the next, which is the largest long if there is none. */
    public record Neighbours(long below, long above) {}

    /** Longs that can be gone through again and again. */
    public interface Longs {
        void forEach(LongConsumer action);
    }

    private QuickSelect() {}

    /** Finds what would be at a place in part of an array if that were sorted. It reorders the part. */
    public static Neighbours inArray(long[] keys, int start, int end, int place) {
        int from = start;
        int to = end;
        long above = Long.MAX_VALUE;
        while (to - from > FEW) {
            long pivot = pivot(keys, from, to, place);
            int less = moveLess(keys, from, to, pivot);
            if (place < less) {
                to = less;
                above = pivot;
            } else if (less > from) {
                from = less;
            } else {
                // The pivot is the least, and may be all there is.
                from = pivot == Long.MAX_VALUE ? to : moveLess(keys, from, to, pivot + 1);
                if (place < from) {
                    return new Neighbours(pivot, place + 1 < from ? pivot : least(keys, from, to, above));
                }
            }
        }
        Arrays.sort(keys, from, to);
        return new Neighbours(keys[place], place + 1 < to ? keys[place + 1] : above);
    }

    /** Picks at random, so that no order of the rows is slow. A sample aims just past the place, to cut off the larger side. */
    private static long pivot(long[] keys, int from, int to, int place) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        if (to - from < MANY) {
            long one = keys[random.nextInt(from, to)];
            long other = keys[(from + to) >>> 1];
            return Math.max(Math.min(one, other), Math.min(Math.max(one, other), keys[to - 1]));
        }
        long[] sample = new long[(int) Math.sqrt(to - from)];
        for (int index = 0; index < sample.length; index++) {
            sample[index] = keys[random.nextInt(from, to)];
        }
        double share = (double) (place - from) / (to - from);
        int aim = (int) (share * sample.length + Math.copySign(Math.sqrt(sample.length), 0.5 - share));
        return inArray(sample, 0, sample.length, aim).below();
    }

    /** Moves the longs below a pivot to the front, without a branch on them, and returns where they end. */
    private static int moveLess(long[] keys, int from, int to, long pivot) {
        int less = from;
        for (int index = from; index < to; index++) {
            long key = keys[index];
            keys[index] = keys[less];
            keys[less] = key;
            long difference = key - pivot;
            less += (int) ((difference ^ ((key ^ pivot) & (difference ^ key))) >>> 63);
        }
        return less;
    }

    private static long least(long[] keys, int from, int to, long atMost) {
        long least = atMost;
        for (int index = from; index < to; index++) {
            least = Math.min(least, keys[index]);
        }
        return least;
    }

    /**
     * Finds the long of a rank among so many that are too many to hold. Each pass counts their next few bits, until there is room for all that
     * start as it does.
     */
    public static Neighbours inPasses(Longs all, long size, long rank, long room) {
        int digitBits = Math.max(4, Math.min(Long.SIZE - 1 - Long.numberOfLeadingZeros(room), MOST_DIGIT_BITS));
        long low = Long.MIN_VALUE;
        long high = Long.MAX_VALUE;
        long count = size;
        long place = rank;
        for (int shift = Long.SIZE; count > room && shift > 0; ) {
            shift = Math.max(shift - digitBits, 0);
            long[] counts = countDigits(all, low, high, shift);
            int digit = 0;
            for (; place >= counts[digit]; digit++) {
                place -= counts[digit];
            }
            count = counts[digit];
            low += (long) digit << shift;
            high = low + ((1L << shift) - 1);
        }
        return among(all, low, high, count, place);
    }

    private static long[] countDigits(Longs all, long low, long high, int shift) {
        long[] counts = new long[(int) ((high - low) >>> shift) + 1];
        all.forEach(key -> {
            if (key >= low && key <= high) {
                counts[(int) ((key - low) >>> shift)]++;
            }
        });
        return counts;
    }

    /** Finds the long at a place among the so many from one to another. */
    private static Neighbours among(Longs all, long low, long high, long count, long place) {
        long[] keys = new long[low == high ? 0 : (int) count];
        int[] found = {0};
        long[] next = {Long.MAX_VALUE};
        all.forEach(key -> {
            if (key > high) {
                next[0] = Math.min(next[0], key);
            } else if (key >= low && low < high) {
                keys[found[0]++] = key;
            }
        });
        Neighbours inside = low == high ? new Neighbours(low, low) : inArray(keys, 0, keys.length, (int) place);
        return place + 1 < count ? inside : new Neighbours(inside.below(), next[0]);
    }
}
