package io.dstream.sources.internal.codec;

import java.util.Arrays;

/**
 * Undoes the Burrows-Wheeler transform of one block after another.
 *
 * <p>That is a walk along links, each of which misses the cache. So the walk is cut into stretches at evenly spaced places, several
 * of them are walked at once, which lets their misses overlap, and they are then joined.
 */
final class InverseBwt {
    private static final int WALKERS = 12;
    private static final int SPACING_BITS = 9;
    private static final int SPACING = 1 << SPACING_BITS;
    private static final int IDLE = -1;

    /** For each place, the next one, and in the lowest byte its value. */
    private int[] links = {};

    private byte[] walked = {};

    // For each stretch, the part of it that has been walked, and the place after that.
    private int[] starts = {};
    private int[] ends = {};
    private int[] exits = {};

    // For each walker, where it is, and in which stretch.
    private final int[] places = new int[WALKERS];
    private final int[] stretches = new int[WALKERS];

    private int stretchCount;
    private int stretchesBegun;
    private int share;

    /** Takes how often the block has each value, and uses that up. */
    void undo(byte[] block, int length, int origin, int[] counts) {
        stretchCount = (length + SPACING - 1) >>> SPACING_BITS;
        if (links.length < length) {
            links = new int[block.length];
            walked = new byte[block.length];
            starts = new int[(block.length >>> SPACING_BITS) + 1];
            ends = new int[starts.length];
            exits = new int[starts.length];
        }
        for (int value = 0, first = 0; value < counts.length; value++) {
            int count = counts[value];
            counts[value] = first;
            first += count;
        }
        link(block, length, counts, links);
        Arrays.fill(starts, 0);
        Arrays.fill(ends, 0);
        if (stretchCount > WALKERS) {
            walkStretches(length);
        }
        join(block, length, origin);
    }

    private static void link(byte[] block, int length, int[] firsts, int[] links) {
        for (int place = 0; place < length; place++) {
            int value = block[place] & 0xFF;
            links[firsts[value]++] = place << Byte.SIZE | value;
        }
    }

    /** Walks for as long as every walker has a stretch. No place is met twice, so each stays within its share of the array. */
    private void walkStretches(int length) {
        share = length / WALKERS;
        stretchesBegun = 0;
        for (int walker = 0; walker < WALKERS; walker++) {
            begin(walker, 0);
        }
        int steps = 0;
        while (stretchesBegun <= stretchCount) {
            stepAll(steps++);
        }
        for (int walker = 0; walker < WALKERS; walker++) {
            if (stretches[walker] != IDLE) {
                leave(walker, steps);
            }
        }
    }

    private void stepAll(int step) {
        for (int walker = 0; walker < WALKERS; walker++) {
            int link = links[places[walker]];
            walked[walker * share + step] = (byte) link;
            places[walker] = link >>> Byte.SIZE;
            if ((link & ((SPACING - 1) << Byte.SIZE)) == 0) {
                leave(walker, step + 1);
                begin(walker, step + 1);
            }
        }
    }

    private void begin(int walker, int step) {
        int stretch = stretchesBegun++;
        stretches[walker] = stretch < stretchCount ? stretch : IDLE;
        if (stretch < stretchCount) {
            places[walker] = stretch << SPACING_BITS;
            starts[stretch] = walker * share + step;
        }
    }

    private void leave(int walker, int step) {
        ends[stretches[walker]] = walker * share + step;
        exits[stretches[walker]] = places[walker];
    }

    /** Walks from the origin, and copies whatever has been walked before. Text that repeats goes round more than once. */
    private void join(byte[] block, int length, int origin) {
        int place = origin;
        for (int done = 0; done < length; ) {
            int stretch = place >>> SPACING_BITS;
            if (place % SPACING == 0 && starts[stretch] < ends[stretch]) {
                int count = Math.min(ends[stretch] - starts[stretch], length - done);
                System.arraycopy(walked, starts[stretch], block, done, count);
                done += count;
                place = exits[stretch];
            } else {
                block[done++] = (byte) links[place];
                place = links[place] >>> Byte.SIZE;
            }
        }
    }
}
