package io.dstream.sources.csv.internal.infer;

import io.dstream.internal.text.Messages;
import io.dstream.internal.text.Words;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.block.CsvErrors;
import io.dstream.sources.csv.internal.split.CsvCell;
import java.util.HashMap;
import java.util.Map;

/** Finds two fractions that only zeros at the end tell apart, as they do the codes or versions 250.1 and 250.10. */
public final class TrailingZeros {
    private static final int MOST_PLACES = 4;

    private TrailingZeros() {}

    /** Returns such a pair from a field of a block, in words, or the empty string. */
    public static String findPair(CsvBlock block, int field, byte mark) {
        CsvCell cell = new CsvCell();
        if (!mayHavePair(block, field, mark, cell)) {
            return "";
        }
        Map<String, String> spellings = new HashMap<>();
        for (int row = 0; row < block.table.rows; row++) {
            cell.moveTo(block.table, row, field, block.file.dialect());
            if (places(cell, mark) > 0) {
                String text = cell.text();
                while (cell.bytes[cell.end - 1] == '0') {
                    cell.end--;
                }
                String before = cell.bytes[cell.end - 1] == mark ? null : spellings.putIfAbsent(cell.text(), text);
                if (before != null && !before.equals(text)) {
                    return Messages.quote(before) + " and " + Messages.quote(text) + " ("
                            + CsvErrors.place(block.file.input(), block.lineOfRow(row)) + ")";
                }
            }
        }
        return "";
    }

    /** Programs print either a fixed number of places or no needless zeros. */
    private static boolean mayHavePair(CsvBlock block, int field, byte mark, CsvCell cell) {
        int fewest = Integer.MAX_VALUE;
        int mostWithZero = 0;
        for (int row = 0; row < block.table.rows; row++) {
            cell.moveTo(block.table, row, field, block.file.dialect());
            int places = places(cell, mark);
            if (places > 0) {
                fewest = Math.min(fewest, places);
                mostWithZero = Math.max(mostWithZero, cell.bytes[cell.end - 1] == '0' ? places : 0);
            }
        }
        return mostWithZero > fewest;
    }

    /** Returns the digits after the mark if the cell ends with them and could be a code, and otherwise zero. */
    private static int places(CsvCell cell, byte mark) {
        int start = cell.end;
        while (start > cell.start && Words.isDigit(cell.bytes[start - 1])) {
            start--;
        }
        boolean mayBeCode =
                cell.end - start <= MOST_PLACES && start > cell.start && Words.isDigit(cell.bytes[cell.start]);
        return mayBeCode && cell.bytes[start - 1] == mark ? cell.end - start : 0;
    }
}
