package io.dstream.internal.codec;

/** An array that is used again, and whose contents are lost when it grows. */
final class ScratchBuffer {
    private long[] longs = {};

    long[] longs(int count) {
        if (longs.length < count) {
            longs = new long[count];
        }
        return longs;
    }
}
