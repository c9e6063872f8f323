package io.dstream.sources.csv.internal.layout;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The words by which a row passes for a total or for units, which a writer must therefore quote. */
public final class RowLabels {
    private static final String WORDS = """
            total,totals,totale,totaal,totalt,totaux,grand total,subtotal,sum,suma,summa,summe,gesamt,gesamtsumme,\
            gesamtergebnis,insgesamt,razem,celkem,toplam,yhteensä,Итого,ИТОГО,итого,Всего,合計,合计,总计,總計,합계""";

    /** The words in UTF-8, by their first byte, since a writer looks up the start of every row. */
    private static final byte[][][] BY_FIRST_BYTE = new byte[256][0][];

    static {
        for (String word : WORDS.split(",", 0)) {
            byte[] spelt = word.getBytes(StandardCharsets.UTF_8);
            int first = fold(spelt[0]) & 0xFF;
            byte[][] words = Arrays.copyOf(BY_FIRST_BYTE[first], BY_FIRST_BYTE[first].length + 1);
            words[words.length - 1] = spelt;
            BY_FIRST_BYTE[first] = words;
        }
    }

    private RowLabels() {}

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
        return UnitsCost.isKnown(text) || UnitsCost.isPossible(text);
    }

    private static int endOfWord(byte[] bytes, int start, int end) {
        if (start < end) {
            for (byte[] word : BY_FIRST_BYTE[fold(bytes[start]) & 0xFF]) {
                int wordEnd = start + word.length;
                if ((wordEnd == end || (wordEnd < end && (bytes[wordEnd] == ' ' || bytes[wordEnd] == ':')))
                        && spells(bytes, start, word)) {
                    return wordEnd;
                }
            }
        }
        return start;
    }

    private static boolean spells(byte[] bytes, int start, byte[] word) {
        for (int index = 1; index < word.length; index++) {
            if (fold(bytes[start + index]) != word[index]) {
                return false;
            }
        }
        return true;
    }

    private static int fold(byte letter) {
        return letter >= 'A' && letter <= 'Z' ? letter | 0x20 : letter;
    }
}
