package io.dstream.internal;

/** Grows the arrays that are filled anew for each chunk. */
public final class Scratch {
    private Scratch() {}

    /** Returns the array if it has some length, and else an empty one with room to spare. */
    public static int[] atLeast(int[] array, int length) {
        return array.length < length ? new int[withSpare(length)] : array;
    }

    public static long[] atLeast(long[] array, int length) {
        return array.length < length ? new long[withSpare(length)] : array;
    }

    public static byte[] atLeast(byte[] array, int length) {
        return array.length < length ? new byte[withSpare(length)] : array;
    }

    private static int withSpare(int length) {
        return length + length / 4;
    }
}
