package io.dstream.sources.csv.layout;

import io.dstream.text.Words;

/** The words by which a row passes for a total or for units, which a writer must therefore quote. */
public final class Labels {
    private static final String[] TOTALS = {
        "total", "totals", "totale", "totaal", "totalt", "grand total", "subtotal", "sum", "summe", "gesamt"
    };

    private Labels() {}

    /** Tells whether a range starts with a word for a total, as {@code Total} and {@code Total sales} do. */
    public static boolean isTotal(byte[] bytes, int start, int end) {
        return endOfWord(bytes, start, end) > start;
    }

    /** Tells whether a range is such a word alone, or with a colon. */
    public static boolean isBareTotal(byte[] bytes, int start, int end) {
        int wordEnd = endOfWord(bytes, start, end);
        return wordEnd > start && wordEnd >= end - 1;
    }

    /** Tells whether text is made of units of measure, such as {@code kg} or {@code m/s}. */
    public static boolean isUnit(String text) {
        return Units.isKnown(text) || Units.isPossible(text);
    }

    private static int endOfWord(byte[] bytes, int start, int end) {
        int first = start < end ? bytes[start] | 0x20 : 0;
        if (first == 't' || first == 's' || first == 'g') {
            for (String word : TOTALS) {
                int wordEnd = start + word.length();
                if ((wordEnd == end || (wordEnd < end && (bytes[wordEnd] == ' ' || bytes[wordEnd] == ':')))
                        && Words.spells(bytes, start, wordEnd, word)) {
                    return wordEnd;
                }
            }
        }
        return start;
    }
}
