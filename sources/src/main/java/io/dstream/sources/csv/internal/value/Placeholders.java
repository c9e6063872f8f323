package io.dstream.sources.csv.internal.value;

import io.dstream.internal.text.Words;
import io.dstream.sources.csv.internal.split.CsvCell;

/** Knows what people write where a value is missing. Unlike the {@link NullWords}, these may also be data. */
public final class Placeholders {
    private static final int LONGEST = 16;
    private static final String[] WORDS = {
        "none", "nil", "missing", "unknown", "n.a.", "n.a", "n.d.", "nd", "n/d", "tbd", "x", "#div/0!", "#value!",
        "#num!", "#ref!"
    };

    private Placeholders() {}

    /** Tells whether a cell is one of a few words, or only marks such as {@code -}, {@code ?} and {@code ..}. */
    public static boolean isOne(CsvCell cell) {
        if (cell.end - cell.start > LONGEST) {
            return false;
        }
        for (String word : WORDS) {
            if (Words.spells(cell.bytes, cell.start, cell.end, word)) {
                return true;
            }
        }
        for (int position = cell.start; position < cell.end; position++) {
            if (cell.bytes[position] < 0) {
                return cell.text()
                        .chars()
                        .allMatch(character -> character < 0x80
                                ? !Character.isLetterOrDigit(character)
                                : "\u2013\u2014\u2212\u2026\u00A0".indexOf(character) >= 0);
            }
            if (Character.isLetterOrDigit(cell.bytes[position])) {
                return false;
            }
        }
        return true;
    }
}
