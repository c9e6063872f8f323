package io.dstream.sources.csv.internal.value;

import io.dstream.internal.text.Words;
import io.dstream.sources.csv.internal.split.CsvCell;
import io.dstream.sources.csv.internal.split.PlainFields;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** The spellings of null in one column. */
public final class NullWords {
    private final byte[][] given;

    /** For each first byte of a given word, a bit for each length. */
    private final int[] lengths;

    public NullWords(List<String> given) {
        this.given = new byte[given.size()][];
        this.lengths = new int[given.isEmpty() ? 0 : 1 << Byte.SIZE];
        for (int index = 0; index < given.size(); index++) {
            byte[] word = given.get(index).getBytes(StandardCharsets.UTF_8);
            this.given[index] = word;
            if (word.length > 0) {
                lengths[word[0] & 0xFF] |= 1 << word.length;
            }
        }
    }

    public boolean anyGiven() {
        return given.length > 0;
    }

    /** Sends to the careful code those plain values that may be a given word, as the number -999 may. */
    public void declineGiven(PlainFields plain) {
        if (anyGiven()) {
            plain.declineWords(lengths);
        }
    }

    /** Tells whether the user has made this text null, whatever the type. */
    public boolean isGiven(CsvCell cell) {
        for (byte[] word : given) {
            if (Arrays.equals(cell.bytes, cell.start, cell.end, word, 0, word.length)) {
                return true;
            }
        }
        return false;
    }

    /** Tells whether a cell is null in a column that is not text. */
    public boolean isNull(CsvCell cell) {
        return cell.isEmpty() || isCommon(cell.bytes, cell.start, cell.end) || isGiven(cell);
    }

    /** Tells whether a range is one of the words that are null among numbers, dates and bools, but text among text. */
    public static boolean isCommon(byte[] bytes, int start, int end) {
        int first = bytes[start];
        if (end - start > 4 || ((first | 0x20) != 'n' && first != '#' && first != '\\')) {
            return false;
        }
        return Words.spells(bytes, start, end, "na")
                || Words.spells(bytes, start, end, "n/a")
                || Words.spells(bytes, start, end, "null")
                || Words.spells(bytes, start, end, "#n/a")
                || Words.spells(bytes, start, end, "\\n");
    }
}
