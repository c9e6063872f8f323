package io.dstream.sources.csv.internal.convert;

import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.split.CsvDialect;

/**
 * Knows how our writer spells a row of nulls in a table of nothing but text. An empty row would be skipped, and every
 * other spelling of its fields is taken by empty strings. So it is {@code ""} and empty fields, told apart by a line end
 * that other readers take like any other: the one that the header does not have, or at the end of a file of one column none at all.
 */
final class NullRows {
    private static final int QUOTES = 2;

    private NullRows() {}

    /** Tells whether a row that starts with an empty field in quotes is one of nulls. */
    static boolean isOne(CsvBlock block, int row) {
        String header = block.file.headerText();
        int end = block.table.recordStarts[row] + QUOTES;
        if (!header.endsWith("\n")) {
            return false;
        }
        if (block.file.width() == 1 && end == block.length) {
            return true;
        }
        CsvDialect dialect = block.file.dialect();
        for (int field = 1; field < block.file.width(); field++, end += dialect.separatorLength) {
            if (end >= block.length || !dialect.isSeparatorAt(block.bytes, end, block.length)) {
                return false;
            }
        }
        return header.endsWith("\r\n")
                ? end < block.length && block.bytes[end] == '\n'
                : end + 1 < block.length && block.bytes[end] == '\r' && block.bytes[end + 1] == '\n';
    }
}
