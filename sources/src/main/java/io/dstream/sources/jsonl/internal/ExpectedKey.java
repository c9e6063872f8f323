package io.dstream.sources.jsonl.internal;

import io.dstream.internal.text.Words;
import java.util.Arrays;

/** The key that last came at some point of an object, with its punctuation and spaces. Most lines repeat them byte for byte. */
final class ExpectedKey {
    private static final int SHORT = 2 * Long.BYTES;
    private static final int LONGEST = 64;

    /** Which field it is, or -1. */
    int field;

    int length;

    // The first two words. As they start, they match nothing.
    private long head = -1;
    private long headMask;
    private long next;
    private long nextMask;
    private byte[] rest = {};

    /** Takes a range of a block, unless it is long. */
    void learn(int ofField, byte[] bytes, int start, int end) {
        if (end - start > LONGEST) {
            return;
        }
        field = ofField;
        length = end - start;
        headMask = maskOf(length);
        nextMask = maskOf(length - Long.BYTES);
        head = Words.read(bytes, start) & headMask;
        next = Words.read(bytes, start + Long.BYTES) & nextMask;
        if (length > SHORT) {
            rest = rest.length == 0 ? new byte[LONGEST - SHORT] : rest;
            System.arraycopy(bytes, start + SHORT, rest, 0, length - SHORT);
        }
    }

    private static long maskOf(int bytes) {
        return bytes >= Long.BYTES ? -1 : ~(-1L << (Math.max(bytes, 0) * Byte.SIZE));
    }

    /** Tells whether it stands at a position of a block. It never holds the byte that follows a block, so it cannot match beyond the end. */
    boolean isAt(byte[] bytes, int start) {
        long difference = ((Words.read(bytes, start) & headMask) ^ head)
                | ((Words.read(bytes, start + Long.BYTES) & nextMask) ^ next);
        return difference == 0 && (length <= SHORT || hasRestAt(bytes, start));
    }

    private boolean hasRestAt(byte[] bytes, int start) {
        return Arrays.equals(bytes, start + SHORT, Math.min(start + length, bytes.length), rest, 0, length - SHORT);
    }
}
