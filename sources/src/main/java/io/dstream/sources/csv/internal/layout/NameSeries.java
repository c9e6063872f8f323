package io.dstream.sources.csv.internal.layout;

import io.dstream.sources.csv.internal.layout.SampledField.Kind;

/** Finds runs of values in a top line that name columns, as the years of a table of statistics do. */
final class NameSeries {
    private NameSeries() {}

    /** Returns the length of the run of years or dates that starts at a field, or 0 if the rows could have it too. */
    static int ofLabels(TableBody body, int from) {
        SampledLine line = body.top;
        int end = from;
        while (end < body.columns.size() && isDateUnlikeRows(body, end)) {
            end++;
        }
        if (end - from < 2) {
            end = from;
            while (end < body.columns.size() && line.token(end).isYear() && keepsDirection(line, from, end)) {
                end++;
            }
            // Years of birth and death rise too.
            if (end - from > 1
                    && holdYears(body, from, end)
                    && !(isSeries(line, from, end) && isRare(body, from, end))) {
                return 0;
            }
        }
        return end - from < 2 ? 0 : end - from;
    }

    /** Returns the length of the run of rising integers that starts at a field and is unlike the rows, or 0. */
    static int ofSteps(TableBody body, int from) {
        SampledLine line = body.top;
        if (from > 0
                && line.token(from - 1).isNatural()
                && body.columns.get(from - 1).isTyped()) {
            return 0;
        }
        int end = from;
        boolean overFractions = true;
        while (end < body.columns.size()
                && line.token(end).isNatural()
                && body.columns.get(end).isTyped()
                && (end == from || step(line, end) > 0)) {
            overFractions &= body.columns.get(end).fractions == body.columns.get(end).values;
            end++;
        }
        boolean endsLine = end >= Math.min(line.reach(), body.columns.size());
        // Under no name, pandas heads its index, and numbers the columns that have none.
        int shortest = from == 1 && line.token(0).isEmpty() ? 2 : 4;
        boolean isRun = overFractions
                ? end - from > 1
                : end - from >= shortest && isSeries(line, from, end) && isRare(body, from, end);
        return isRun && endsLine ? end - from : 0;
    }

    private static boolean isDateUnlikeRows(TableBody body, int field) {
        SampledField token = body.top.token(field);
        if (token.isCompactDate()) {
            return body.rows.stream()
                    .noneMatch(row -> row.token(field).text.length() == token.text.length()
                            && row.token(field).text.startsWith(token.text.substring(0, 2)));
        }
        return token.kind == Kind.DATE && !body.columns.get(field).has(Kind.DATE);
    }

    private static boolean keepsDirection(SampledLine line, int from, int field) {
        return field == from || step(line, field) * step(line, from + 1) > 0;
    }

    private static long step(SampledLine line, int field) {
        return line.token(field).natural() - line.token(field - 1).natural();
    }

    static boolean holdYears(TableBody body, int from, int end) {
        for (ColumnProfile column : body.columns.subList(from, end)) {
            if (2 * column.years <= column.values) {
                return false;
            }
        }
        return true;
    }

    /** Tells whether some fields are integers in even steps, which for just two must be steps of one. */
    private static boolean isSeries(SampledLine line, int from, int end) {
        for (int field = from; field < end; field++) {
            if (!line.token(field).isNatural() || (field > from && step(line, field) != step(line, from + 1))) {
                return false;
            }
        }
        return end - from > 2 || Math.abs(step(line, from + 1)) == 1;
    }

    /** Tells whether few rows have a series in those fields. */
    private static boolean isRare(TableBody body, int from, int end) {
        int series = 0;
        for (SampledLine row : body.rows) {
            series += isSeries(row, from, end) ? 1 : 0;
        }
        return 2 * series < body.rows.size();
    }
}
