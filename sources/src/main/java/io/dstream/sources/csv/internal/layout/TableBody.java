package io.dstream.sources.csv.internal.layout;

import java.util.ArrayList;
import java.util.List;

/** The lines below the top line of a candidate, and how well they make a table. */
final class TableBody {
    private static final int MAX_ROWS = 30;
    private static final int MIN_ROWS = 4;
    private static final int MAX_CELLS = 600;

    final SampledLine top;

    /** The first rows that have the right number of fields, and that do not repeat the top line. */
    final List<SampledLine> rows = new ArrayList<>();

    /** A profile for each field of the top line. */
    final List<ColumnProfile> columns = new ArrayList<>();

    final int typedColumns;
    final int typedValues;

    /** The share of the lines that have the wrong number of fields. */
    final double misfitShare;

    private final int unnamed;

    /** Takes the number of fields in each row that come before those of the top line. */
    TableBody(List<? extends SampledLine> lines, int topIndex, int unnamed) {
        this.top = lines.get(topIndex);
        this.unnamed = unnamed;
        int width = Math.min(top.fields(), SampledLine.MAX_TOKENS - unnamed);
        int wanted = Math.max(MIN_ROWS, Math.min(MAX_ROWS, MAX_CELLS / width));
        int misfits = 0;
        for (int index = topIndex + 1; index < lines.size(); index++) {
            SampledLine line = lines.get(index);
            // Where files were joined, the units come again with the header.
            boolean isBelowRepeat = index > topIndex + 1 && lines.get(index - 1).repeats(top);
            if (line.repeats(top)
                    || (isBelowRepeat && line.repeats(lines.get(topIndex + 1)) && line.countValues() == 0)) {
                continue;
            }
            if (!line.fitsUnder(top, unnamed)) {
                misfits++;
            } else if (rows.size() < wanted) {
                rows.add(line);
            }
        }
        misfitShare = misfits == 0 ? 0 : (double) misfits / (lines.size() - topIndex - 1);
        int typed = 0;
        int values = 0;
        for (int field = 0; field < width; field++) {
            ColumnProfile column = new ColumnProfile(rows, field + unnamed);
            columns.add(column);
            typed += column.isTyped() ? 1 : 0;
            values += column.isTyped() ? column.values : 0;
        }
        typedColumns = typed;
        typedValues = values;
    }

    /** Returns the cost of the rows as data, but for some at the start. */
    double cost(int from) {
        double aliens = 0;
        double gaps = 0;
        double comments = 0;
        boolean gapsTell = !isDoubleSpaced();
        for (int index = from; index < rows.size(); index++) {
            SampledLine row = rows.get(index);
            int count = countAliens(row, 1);
            // A row that fits some typed columns has an odd value. One that fits none may be no row at all.
            boolean isStranger = count > 0 && countFits(row) == 0;
            aliens += isStranger ? LayoutCosts.STRANGE_ROW + (count - 1) * LayoutCosts.FURTHER_STRANGE_CELL : 0;
            aliens += (isStranger || typedColumns == 0) && row.readsAsNames() && hasFewNames(2)
                    ? LayoutCosts.NAMES_AS_ROW
                    : 0;
            if (gapsTell && row.followsEmptyRow() && (isStranger || (typedColumns == 0 && top.fields() > 1))) {
                gaps = LayoutCosts.GAP_IN_TABLE;
            }
            comments += row.isPlainComment() && top.isMarked() ? LayoutCosts.COMMENT_AS_ROW : 0;
        }
        return Math.min(aliens + comments, LayoutCosts.ALL_STRANGE_ROWS)
                + gaps
                + (typedColumns == 0 ? LayoutCosts.NO_TYPED_COLUMN : 0)
                + (misfitShare > 0 ? LayoutCosts.RAGGED + misfitShare * LayoutCosts.ALL_ROWS_RAGGED : 0);
    }

    /** Tells whether the top line reads as names, and the rows do not. */
    boolean isUnderNames() {
        return top.readsAsNames() && hasFewNames(0);
    }

    private boolean hasFewNames(int mostInAColumn) {
        for (ColumnProfile column : columns) {
            if (column.countCommonNames() > mostInAColumn) {
                return false;
            }
        }
        return true;
    }

    /** Tells whether every column is values, with hardly any text. */
    boolean isFirmlyTyped() {
        for (ColumnProfile column : columns) {
            if (!column.isFirmlyTyped(0)) {
                return false;
            }
        }
        return true;
    }

    boolean isDoubleSpaced() {
        int spaced = 0;
        for (SampledLine row : rows) {
            spaced += row.followsEmptyRow() ? 1 : 0;
        }
        return spaced > 1 && 2 * spaced > rows.size();
    }

    /** Returns how many fields of a line are text in a typed column, which has that text no more than some times. */
    int countAliens(SampledLine line, int occurrences) {
        int count = 0;
        for (int field = 0; field < columns.size(); field++) {
            SampledField token = line.token(field + unnamed);
            ColumnProfile column = columns.get(field);
            count += column.isTyped() && token.isText() && column.count(token) <= occurrences ? 1 : 0;
        }
        return count;
    }

    /** Returns how many fields of a line are values of a kind that their typed column has. */
    int countFits(SampledLine line) {
        int count = 0;
        for (int field = 0; field < columns.size(); field++) {
            SampledField token = line.token(field + unnamed);
            count += token.isValue()
                            && columns.get(field).isTyped()
                            && columns.get(field).has(token.kind)
                    ? 1
                    : 0;
        }
        return count;
    }

    /** Returns the share of the rows that hold some text outside quotes. */
    double shareHolding(String text) {
        int count = 0;
        for (SampledLine row : rows) {
            count += row.holds(text) ? 1 : 0;
        }
        return rows.isEmpty() ? 0 : (double) count / rows.size();
    }

    /** Tells whether a space follows a separator in any row. */
    boolean isPadded() {
        for (SampledLine row : rows) {
            if (row.isPadded()) {
                return true;
            }
        }
        return false;
    }

    /** Tells whether a text of the top line turns up in any column. */
    boolean echoesTop() {
        for (SampledField name : top.tokens()) {
            for (ColumnProfile column : columns) {
                if (column.count(name) > 0) {
                    return true;
                }
            }
        }
        return false;
    }
}
