package io.dstream.sources.csv.layout;

import io.dstream.text.Words;

/** The words with which a row says that it is a total. */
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
