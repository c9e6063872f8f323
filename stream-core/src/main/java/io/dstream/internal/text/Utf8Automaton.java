package io.dstream.internal.text;

/**
 * Checks long stretches of UTF-8 with no branch on any one character, which text that mixes scripts would mispredict. It notes which
 * words of a stretch are not ASCII, and runs only those through an automaton.
 *
 * <p>A state is a number of bits. Each byte has a long with the next state at that place, so a step is one shift.
 */
final class Utf8Automaton {
    static final int STRETCH = Long.SIZE * Long.BYTES;

    private static final int BITS = 6;
    private static final int STATE = (1 << BITS) - 1;

    private static final int BETWEEN_CHARACTERS = 0;
    private static final int INVALID = BITS;
    private static final int ONE_TO_GO = 2 * BITS;
    private static final int TWO_TO_GO = 3 * BITS;
    private static final int THREE_TO_GO = 4 * BITS;

    // After these bytes the next has a narrower range, which rules out overlong forms, surrogates and planes beyond the
    // last.
    private static final int AFTER_E0 = 5 * BITS;
    private static final int AFTER_ED = 6 * BITS;
    private static final int AFTER_F0 = 7 * BITS;
    private static final int AFTER_F4 = 8 * BITS;

    private static final long[] STEPS = new long[256];

    static {
        for (int state = 0; state <= AFTER_F4; state += BITS) {
            lead(state, 0x00, 0xFF, INVALID);
        }
        lead(BETWEEN_CHARACTERS, 0x00, 0x7F, BETWEEN_CHARACTERS);
        lead(BETWEEN_CHARACTERS, 0xC2, 0xDF, ONE_TO_GO);
        lead(BETWEEN_CHARACTERS, 0xE1, 0xEF, TWO_TO_GO);
        lead(BETWEEN_CHARACTERS, 0xF1, 0xF3, THREE_TO_GO);
        lead(BETWEEN_CHARACTERS, 0xE0, 0xE0, AFTER_E0);
        lead(BETWEEN_CHARACTERS, 0xED, 0xED, AFTER_ED);
        lead(BETWEEN_CHARACTERS, 0xF0, 0xF0, AFTER_F0);
        lead(BETWEEN_CHARACTERS, 0xF4, 0xF4, AFTER_F4);
        lead(ONE_TO_GO, 0x80, 0xBF, BETWEEN_CHARACTERS);
        lead(TWO_TO_GO, 0x80, 0xBF, ONE_TO_GO);
        lead(THREE_TO_GO, 0x80, 0xBF, TWO_TO_GO);
        lead(AFTER_E0, 0xA0, 0xBF, ONE_TO_GO);
        lead(AFTER_ED, 0x80, 0x9F, ONE_TO_GO);
        lead(AFTER_F0, 0x90, 0xBF, TWO_TO_GO);
        lead(AFTER_F4, 0x80, 0x8F, TWO_TO_GO);
    }

    private Utf8Automaton() {}

    private static void lead(int state, int firstByte, int lastByte, int next) {
        for (int value = firstByte; value <= lastByte; value++) {
            STEPS[value] = (STEPS[value] & ~((long) STATE << state)) | (long) next << state;
        }
    }

    /** Returns the start of a character before which a range is valid. It is near the first invalid one, or else near the end. */
    static int skipValid(byte[] bytes, int start, int end) {
        int position = start;
        for (int state = BETWEEN_CHARACTERS; position <= end - STRETCH; position += STRETCH) {
            state = run(state, bytes, position, wordsBeyondAscii(bytes, position));
            if (state == INVALID) {
                break;
            }
        }
        // The last character may go on in the next stretch.
        while (position > start && (bytes[position - 1] & 0xC0) == 0x80) {
            position--;
        }
        return Math.max(position - 1, start);
    }

    /** Returns a bit for each word of a stretch, the lowest for the first. */
    private static long wordsBeyondAscii(byte[] bytes, int start) {
        long words = 0;
        for (int eighth = 0; eighth < Long.SIZE; eighth += Byte.SIZE) {
            // Each of eight words gets its own bit in every byte, and the bytes are then folded into one.
            long bits = 0;
            for (int word = 0; word < Byte.SIZE; word++) {
                bits |= (Words.read(bytes, start + (eighth + word) * Long.BYTES) & Words.HIGH_BITS) >>> (7 - word);
            }
            bits |= bits >>> 32;
            bits |= bits >>> 16;
            words |= ((bits | bits >>> 8) & 0xFF) << eighth;
        }
        return words;
    }

    private static int run(int first, byte[] bytes, int start, long words) {
        long state = first;
        // Not 0 if ASCII that is passed over would have broken into a character.
        long broken = 0;
        int expected = 0;
        for (long left = words; left != 0; left &= left - 1) {
            int index = Long.numberOfTrailingZeros(left);
            broken |= state & ((expected - index) >> 31);
            expected = index + 1;
            long word = Words.read(bytes, start + index * Long.BYTES);
            for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
                state = STEPS[(int) (word >>> shift) & 0xFF] >>> state;
            }
        }
        broken |= state & ((expected - Long.SIZE) >> 31);
        return (broken & STATE) != 0 ? INVALID : (int) state & STATE;
    }
}
