package io.dstream.internal.hash;

/** The numbers of one-word keys that lie close together, in a plain array by their values. */
final class DenseRange {
    /** A range with so many integers for each key takes no more memory than slots can. */
    private static final int SPARSEST = 8;

    private static final int SHORT = 1 << 10;
    private static final int LONGEST = 1 << 29;
    private static final int[] NONE = {};

    /** The lowest bits of a key, which its partition implies, are left out of its value. */
    private final int partitionBits;

    /** For each value from the start on, the number of its key plus one. */
    private int[] numbers = NONE;

    private long start;
    private long lowest = Long.MAX_VALUE;
    private long highest = Long.MIN_VALUE;

    DenseRange(int partitions) {
        this.partitionBits = Integer.numberOfTrailingZeros(partitions);
    }

    int length() {
        return numbers.length;
    }

    private long placeOf(long word) {
        return (word >> partitionBits) - start;
    }

    /** Returns all ones for a place in the array, and otherwise 0. */
    private int maskOf(long place) {
        return (int) ((~place & (place - numbers.length)) >> 63);
    }

    boolean covers(long word) {
        return maskOf(placeOf(word)) != 0;
    }

    /** Returns the number of any key, or -1, without a branch. The range must not be empty. */
    int get(long word) {
        long place = placeOf(word);
        return (numbers[(int) place & maskOf(place)] & maskOf(place)) - 1;
    }

    /** Returns the number of the key at a place, or -1. */
    int numberAt(int place) {
        return numbers[place] - 1;
    }

    /** Numbers a key that it covers. */
    void put(long word, int number) {
        numbers[(int) placeOf(word)] = number + 1;
    }

    /** Hears of a key that is kept elsewhere. */
    void note(long word) {
        if (word != KeyWords.NULL) {
            lowest = Math.min(lowest, word >> partitionBits);
            highest = Math.max(highest, word >> partitionBits);
        }
    }

    /** Returns how far apart those lie. */
    long span() {
        return highest - lowest;
    }

    /** Tells whether some of those lie outside it, but close enough for a table of so many keys. */
    boolean isWorthExtending(int keys) {
        return lowest <= highest
                && span() >= 0
                && span() < spanLimit(keys)
                && !(covers(lowest << partitionBits) && covers(highest << partitionBits));
    }

    /** Tells whether a key above them all would spread them too far for a table of so many keys. */
    boolean isFarAbove(long word, int keys) {
        return word != KeyWords.NULL && Long.compareUnsigned((word >> partitionBits) - lowest, spanLimit(keys)) >= 0;
    }

    private static long spanLimit(int keys) {
        return Math.min((long) SPARSEST * keys + SHORT, LONGEST);
    }

    /** Comes to cover them all, with room to go on in the direction in which they have left it. */
    void extend() {
        int[] old = numbers;
        long oldStart = old.length == 0 ? lowest : start;
        long below = oldStart - lowest;
        long above = highest + 1 - (oldStart + old.length);
        int room = (int) (highest - lowest + 1) / (old.length == 0 ? 8 : 2);
        int before = below > 0 || old.length == 0 ? (int) below + room : 0;
        numbers = new int[before + old.length + (above > 0 ? (int) above + room : 0)];
        start = oldStart - before;
        System.arraycopy(old, 0, numbers, before, old.length);
    }

    /** Covers nothing, but remembers how far apart the keys lie. */
    void giveUp() {
        numbers = NONE;
    }

    void clear() {
        giveUp();
        lowest = Long.MAX_VALUE;
        highest = Long.MIN_VALUE;
    }
}
