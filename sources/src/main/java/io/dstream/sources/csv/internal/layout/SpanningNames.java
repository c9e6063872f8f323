package io.dstream.sources.csv.internal.layout;

import java.util.ArrayList;
import java.util.List;

/** A header of two lines, as a spreadsheet saves merged cells: {@code day,travel,} above {@code ,air,rail}. */
public final class SpanningNames {
    private SpanningNames() {}

    /** Tells whether a first row of text lacks a key, and names typed columns that the top line leaves blank. */
    static boolean areAbove(TableBody body) {
        SampledLine second = body.rows.get(0);
        if (!second.token(0).isEmpty() || body.top.token(0).isEmpty()) {
            return false;
        }
        boolean namesTypedColumn = false;
        for (int field = 1; field < body.columns.size(); field++) {
            ColumnProfile column = body.columns.get(field);
            if (column.count(second.token(field)) > 1) {
                return false;
            }
            namesTypedColumn |= body.top.token(field).isEmpty()
                    && second.token(field).isText()
                    && second.token(field - 1).isText()
                    && column.isFirmlyTyped(1);
        }
        return namesTypedColumn;
    }

    /** Puts each name of the second line after the name of the first that spans it. */
    public static List<String> join(List<String> first, List<String> second) {
        List<String> names = new ArrayList<>();
        String span = "";
        for (int field = 0; field < first.size(); field++) {
            String upper = first.get(field);
            String lower = field < second.size() ? second.get(field) : "";
            span = upper.isBlank() ? span : upper;
            names.add(lower.isBlank() ? upper : span + " " + lower);
        }
        return names;
    }
}
