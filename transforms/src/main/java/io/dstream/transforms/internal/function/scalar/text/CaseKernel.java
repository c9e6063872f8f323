package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.internal.text.Words;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.Locale;

/** {@code lower} and {@code upper}: ASCII a word at a time, the alphabets of two bytes and the scripts without case by a table, and other letters as strings. */
public final class CaseKernel implements Kernel {
    private static final int FIRST_OF_TWO_BYTES = 0x80;
    private static final int FIRST_OF_THREE_BYTES = 0x800;

    /** Its lower case depends on its place in the word. */
    private static final int CAPITAL_SIGMA = 0x3A3;

    /** The characters of three bytes that share their first two. */
    private static final int BLOCK = 64;

    private static final char UNKNOWN = 0;
    private static final char IRREGULAR = 1;

    private final boolean toUpper;
    private final boolean folds;

    /** Added to ASCII bytes, these carry into the top bit from the first letter on, and from beyond the last. */
    private final long fromFirstLetter;

    private final long pastLastLetter;

    /** What becomes of the first two bytes of each character beyond ASCII that has been met, by six bits of each. */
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
        byte[] text = TextFunctions.copyToResult(batch);
        StringColumnBuffer out = batch.strings();
        int end = out.position();
        if (changeAscii(text, end)) {
            return;
        }
        table = table.length > 0 ? table : new char[BLOCK * BLOCK];
        StringColumn copies = out.column();
        BitSet irregular = new BitSet();
        int row = 0;
        for (int position = changeOthers(text, 0, end); position < end; ) {
            while (copies.end(row) <= position) {
                row++;
            }
            irregular.set(row);
            position = changeOthers(text, copies.end(row), end);
        }
        for (row = irregular.nextSetBit(0); row >= 0; row = irregular.nextSetBit(row + 1)) {
            byte[] changed = change(batch.argument(0).text(row)).getBytes(StandardCharsets.UTF_8);
            out.put(row, changed, 0, changed.length);
        }
    }

    /** Changes the ASCII letters, and tells whether there is nothing but ASCII. */
    private boolean changeAscii(byte[] text, int end) {
        Words.write(text, end, 0);
        long seen = 0;
        for (int position = 0; position < end; position += Long.BYTES) {
            long word = Words.read(text, position);
            long low = word & ~Words.HIGH_BITS;
            long letters = (low + fromFirstLetter) & ~(low + pastLastLetter) & ~word & Words.HIGH_BITS;
            Words.write(text, position, word ^ (letters >>> 2));
            seen |= word;
        }
        return (seen & Words.HIGH_BITS) == 0;
    }

    /** Changes the other characters, and returns the position of the first that needs more than the table, or the end. */
    private int changeOthers(byte[] text, int start, int end) {
        for (int stretch = start; stretch < end; stretch += Long.SIZE) {
            long leads = Words.leadsIn64(text, stretch) & (-1L >>> Math.max(stretch + Long.SIZE - end, 0));
            for (; leads != 0; leads &= leads - 1) {
                int position = stretch + Long.numberOfTrailingZeros(leads);
                int index = (text[position] & 0x3F) * BLOCK + (text[position + 1] & 0x3F);
                if (table[index] == UNKNOWN) {
                    table[index] = changeFirstBytes(text, position, end);
                }
                char changed = table[index];
                if (changed != IRREGULAR) {
                    text[position] = (byte) (changed >> Byte.SIZE);
                    text[position + 1] = (byte) changed;
                } else if (!hasNoCase(Utf8Ranges.codePointAt(text, position, end))) {
                    return position;
                }
            }
        }
        return end;
    }

    /** Returns the first two bytes of a character's other case, if they are all that changes in any that starts as it does. */
    private char changeFirstBytes(byte[] text, int position, int end) {
        int codePoint = Utf8Ranges.codePointAt(text, position, end);
        if (takesTwoBytes(codePoint)) {
            byte[] changed = change(Character.toString(codePoint)).getBytes(StandardCharsets.UTF_8);
            boolean isRegular = changed.length == 2 && changed[0] < 0 && codePoint != CAPITAL_SIGMA;
            return isRegular ? pairAt(changed, 0) : IRREGULAR;
        }
        boolean staysAsItIs = Character.isBmpCodePoint(codePoint);
        for (int index = 0; index < BLOCK && staysAsItIs; index++) {
            staysAsItIs = hasNoCase(codePoint / BLOCK * BLOCK + index);
        }
        return staysAsItIs ? pairAt(text, position) : IRREGULAR;
    }

    private static char pairAt(byte[] bytes, int position) {
        return (char) (bytes[position] << Byte.SIZE | (bytes[position + 1] & 0xFF));
    }

    /** Tells whether a character is a letter of a script without case, or a sign other than a letter in a circle. */
    private static boolean hasNoCase(int codePoint) {
        int type = Character.getType(codePoint);
        return type == Character.OTHER_LETTER || (!Character.isAlphabetic(codePoint) && type != Character.UNASSIGNED);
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
