package io.dstream.transforms.internal.function.scalar.text;

import java.util.List;

/**
 * Finds the places at which one of several texts may start, by the shift-and algorithm. A word has a lane for each text, with a
 * bit for each of its first bytes. Texts that outnumber the lanes share them, which only lets more places through.
 */
final class PrefixFilter {
    private static final int LANE_BITS = 4;

    /** The lowest bit of each lane. */
    private static final long STARTS = 0x1111_1111_1111_1111L;

    /** For each byte, the places in the texts that have it. */
    private final long[] places = new long[256];

    private final int length;

    /** Takes texts that are not empty. */
    PrefixFilter(List<byte[]> texts) {
        int shortest = LANE_BITS;
        for (byte[] text : texts) {
            shortest = Math.min(shortest, text.length);
        }
        length = shortest;
        for (int index = 0; index < texts.size(); index++) {
            for (int place = 0; place < length; place++) {
                places[texts.get(index)[place] & 0xFF] |= 1L << (index * LANE_BITS + place) % Long.SIZE;
            }
        }
    }

    /** Returns the first such place in a range, or -1. */
    int find(byte[] bytes, int from, int to) {
        long ends = STARTS << (length - 1);
        long matched = 0;
        for (int position = from; position < to; position++) {
            matched = (matched << 1 | STARTS) & places[bytes[position] & 0xFF];
            if ((matched & ends) != 0) {
                return position - length + 1;
            }
        }
        return -1;
    }
}
