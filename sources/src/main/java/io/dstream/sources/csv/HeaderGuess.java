package io.dstream.sources.csv;

import io.dstream.sources.csv.Preview.Row;
import java.util.List;

/**
 * Where the header of a preview is, and how well the rows bear that out.
 *
 * @param index the header's place among the rows of the preview; those before it are titles
 */
record HeaderGuess(Preview preview, int index, Fit fit) {
    private static final int MAX_TITLES = 30;

    /** From best to worst. */
    enum Fit {
        /** The first line is the header of all rows. */
        EXACT,
        /** An empty row parts titles from the header. */
        BELOW_AN_EMPTY_ROW,
        /** The header is one name short of every row, as R writes row names. */
        ROW_NAMES,
        /** The first line is the header of nearly all rows. */
        NEARLY,
        /** Titles stand straight above the header. */
        BELOW_TITLES,
        /** The separator splits the first line, but the rows do not agree. */
        RAGGED,
        /** The separator does not split the first line. */
        ONE_COLUMN,
        /** With this separator the first line has a broken quote. */
        BROKEN
    }

    /** Finds the header of a preview that has rows. */
    static HeaderGuess of(Preview preview, CsvOptions options) {
        List<Row> rows = preview.rows;
        Row first = rows.get(0);
        for (int index = 1;
                options.hasHeader && options.skip < 0 && index < Math.min(rows.size() - 1, MAX_TITLES);
                index++) {
            if (isHeaderBelowTitles(rows, index)) {
                return new HeaderGuess(
                        preview, index, rows.get(index).afterEmptyRow ? Fit.BELOW_AN_EMPTY_ROW : Fit.BELOW_TITLES);
            }
        }
        Fit fit;
        if (!first.isSound()) {
            fit = Fit.BROKEN;
        } else if (first.fields == 1) {
            fit = Fit.ONE_COLUMN;
        } else if (misfits(rows, 0) == 0) {
            fit = Fit.EXACT;
        } else if (options.hasHeader && hasRowNames(rows)) {
            fit = Fit.ROW_NAMES;
        } else {
            fit = nearlyAllFit(rows, 0) ? Fit.NEARLY : Fit.RAGGED;
        }
        return new HeaderGuess(preview, 0, fit);
    }

    Row header() {
        return preview.rows.get(index);
    }

    private static boolean isHeaderBelowTitles(List<Row> rows, int index) {
        Row header = rows.get(index);
        if (!header.isSound() || header.filled < 2 || !rows.get(index + 1).fitsUnder(header)) {
            return false;
        }
        for (Row title : rows.subList(0, index)) {
            if (title.fields == header.fields && title.filled >= header.filled) {
                return false;
            }
        }
        boolean holdsNoValue = header.countValues() == 0;
        if ((!header.afterEmptyRow && !holdsNoValue) || !nearlyAllFit(rows, index)) {
            return false;
        }
        boolean namesOverValues = header.isAllNames() && rows.get(index + 1).countValues() > 0;
        return rows.subList(0, index).stream().allMatch(line -> isTitle(line, header, namesOverValues));
    }

    /** The more a line could be the header itself, the more the one below it must stand out. */
    private static boolean isTitle(Row line, Row header, boolean namesOverValues) {
        if (line.reach <= 1) {
            return true;
        }
        if (line.fields == header.fields) {
            return header.afterEmptyRow
                    ? header.isAllNames() && line.reach < header.reach
                    : namesOverValues && 2 * line.filled <= header.filled && line.startsWithText();
        }
        boolean mayBeTrailingSeparator = header.fitsUnder(line);
        return !mayBeTrailingSeparator && (header.afterEmptyRow || (namesOverValues && line.fields < header.fields));
    }

    private static boolean hasRowNames(List<Row> rows) {
        int fields = rows.get(0).fields + 1;
        return rows.subList(1, rows.size()).stream().allMatch(row -> row.isSound() && row.fields == fields);
    }

    private static boolean nearlyAllFit(List<Row> rows, int header) {
        return misfits(rows, header) * 10 <= rows.size() - header - 1;
    }

    private static int misfits(List<Row> rows, int header) {
        int count = 0;
        for (Row row : rows.subList(header + 1, rows.size())) {
            count += row.fitsUnder(rows.get(header)) ? 0 : 1;
        }
        return count;
    }
}
