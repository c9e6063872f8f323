package io.dstream.internal.time;

import io.dstream.internal.text.Words;
import java.util.Arrays;

/** Reads text in which every literal and every pair of digits has a fixed place, checking it a word at a time. */
final class PaddedDigits {
    static final long NO_FIT = -1;

    private static final long SIXES = Words.repeat(6);
    private static final long HIGH_NIBBLES = Words.repeat(0xF0);

    private int length;

    // For each word: the text with zeros for its digits, and masks of its literals and of its digits.
    private long[] template = {};
    private long[] literals = {};
    private long[] digits = {};

    // For each pair of digits.
    private int[] offsets = {};
    private long[] weights = {};

    void addLiteral(byte[] literal) {
        for (byte value : literal) {
            add(value, false);
        }
    }

    void addPair(long weight) {
        offsets = Arrays.copyOf(offsets, offsets.length + 1);
        weights = Arrays.copyOf(weights, offsets.length);
        offsets[offsets.length - 1] = length;
        weights[offsets.length - 1] = weight;
        add('0', true);
        add('0', true);
    }

    private void add(int value, boolean isDigit) {
        int word = length / Long.BYTES;
        int shift = Byte.SIZE * (length++ % Long.BYTES);
        template = Arrays.copyOf(template, word + 1);
        literals = Arrays.copyOf(literals, word + 1);
        digits = Arrays.copyOf(digits, word + 1);
        template[word] |= (value & 0xFFL) << shift;
        long[] mask = isDigit ? digits : literals;
        mask[word] |= 0xFFL << shift;
    }

    /** Returns the sum of the pairs, each times its weight, or {@link #NO_FIT}. */
    long read(byte[] text, int start, int end) {
        if (end - start != length) {
            return NO_FIT;
        }
        long wrong = 0;
        for (int word = 0; word < template.length; word++) {
            long difference = Words.readPadded(text, start + word * Long.BYTES) ^ template[word];
            long values = difference & digits[word];
            wrong |= (difference & literals[word]) | ((values | (values + SIXES)) & HIGH_NIBBLES);
        }
        long sum = 0;
        for (int pair = 0; pair < offsets.length; pair++) {
            int at = start + offsets[pair];
            sum += (10 * (text[at] & 0xF) + (text[at + 1] & 0xF)) * weights[pair];
        }
        return wrong == 0 ? sum : NO_FIT;
    }
}
