package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.StringColumnBuffer;
import io.dstream.internal.text.Words;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.expr.ValueVector;
import java.util.Locale;

/** {@code lower} and {@code upper}: ASCII a word at a time, the alphabets of two bytes by a table, and other letters with case as strings. */
public final class CaseKernel implements Kernel {
    private static final int FIRST_OF_TWO_BYTES = 0x80;
    private static final int FIRST_OF_THREE_BYTES = 0x800;

    /** Its lower case depends on its place in the word. */
    private static final int CAPITAL_SIGMA = 0x3A3;

    private static final char UNKNOWN = 0;
    private static final char IRREGULAR = 1;

    private final boolean toUpper;
    private final boolean folds;

    /** Added to ASCII bytes, these carry into the top bit from the first letter on, and from beyond the last. */
    private final long fromFirstLetter;

    private final long pastLastLetter;

    /** The other case of each character of two bytes that has been met. */
    private char[] table = {};

    public CaseKernel(boolean toUpper) {
        this(toUpper, false);
    }

    /** Returns one that gives each character its own lower case, whatever stands around it, and so keeps their number. */
    static CaseKernel folding() {
        return new CaseKernel(false, true);
    }

    private CaseKernel(boolean toUpper, boolean folds) {
        this.folds = folds;
        this.toUpper = toUpper;
        this.fromFirstLetter = Words.repeat(0x80 - (toUpper ? 'a' : 'A'));
        this.pastLastLetter = Words.repeat(0x7F - (toUpper ? 'z' : 'Z'));
    }

    @Override
    public void run(KernelCall batch) {
        ValueVector text = batch.argument(0);
        StringColumnBuffer out = batch.strings();
        for (int row = 0; row < batch.size(); row++) {
            int length = batch.isActive(row) ? text.length(row) : 0;
            byte[] target = out.reserve((long) length + Long.BYTES);
            int start = out.position();
            if (changeAscii(text.bytes(), text.start(row), length, target, start)
                    || changeOthers(target, start, start + length)) {
                out.finishRow(start + length);
            } else {
                out.append(change(text.text(row)));
            }
        }
    }

    /** Copies a text with its ASCII letters changed, and tells whether it is all ASCII. */
    private boolean changeAscii(byte[] bytes, int start, int length, byte[] target, int position) {
        long seen = 0;
        for (int offset = 0; offset < length; offset += Long.BYTES) {
            long word = Words.readFirst(bytes, start + offset, length - offset);
            long low = word & ~Words.HIGH_BITS;
            long letters = (low + fromFirstLetter) & ~(low + pastLastLetter) & ~word & Words.HIGH_BITS;
            Words.write(target, position + offset, word ^ (letters >>> 2));
            seen |= word;
        }
        return (seen & Words.HIGH_BITS) == 0;
    }

    /** Changes the other characters in place, unless one of them needs more than the table. */
    private boolean changeOthers(byte[] text, int start, int end) {
        for (int position = start; position < end; position++) {
            if (text[position] < 0) {
                int codePoint = Utf8Ranges.codePointAt(text, position, end);
                if (codePoint >= FIRST_OF_THREE_BYTES && hasNoCase(codePoint)) {
                    position += Utf8Ranges.lengthAt(text, position) - 1;
                    continue;
                }
                char changed = otherCase(codePoint);
                if (changed == IRREGULAR) {
                    return false;
                }
                text[position] = (byte) (0xC0 | changed >> 6);
                text[++position] = (byte) (0x80 | (changed & 0x3F));
            }
        }
        return true;
    }

    /** Tells whether a character is a letter of a script without case, or a sign other than a letter in a circle. */
    private static boolean hasNoCase(int codePoint) {
        int type = Character.getType(codePoint);
        return type == Character.OTHER_LETTER || (!Character.isAlphabetic(codePoint) && type != Character.UNASSIGNED);
    }

    private char otherCase(int codePoint) {
        if (!takesTwoBytes(codePoint) || codePoint == CAPITAL_SIGMA) {
            return IRREGULAR;
        }
        if (table.length == 0) {
            table = new char[FIRST_OF_THREE_BYTES];
        }
        if (table[codePoint] == UNKNOWN) {
            String changed = change(Character.toString(codePoint));
            table[codePoint] =
                    changed.length() == 1 && takesTwoBytes(changed.charAt(0)) ? changed.charAt(0) : IRREGULAR;
        }
        return table[codePoint];
    }

    private static boolean takesTwoBytes(int codePoint) {
        return codePoint >= FIRST_OF_TWO_BYTES && codePoint < FIRST_OF_THREE_BYTES;
    }

    private String change(String text) {
        if (folds) {
            int[] folded = text.codePoints().map(Character::toLowerCase).toArray();
            return new String(folded, 0, folded.length);
        }
        return toUpper ? text.toUpperCase(Locale.ROOT) : text.toLowerCase(Locale.ROOT);
    }
}
