package io.dstream.sources.csv.internal.layout;

import java.util.HashSet;
import java.util.Set;

/** Tells R's row names from a last field that the header forgot, or from a separator inside one value of each row. */
final class RowNames {
    private RowNames() {}

    /** Returns the cost of taking the first field of each row for its name. */
    static double cost(LayoutSample sample, TableBody body) {
        SampledLine header = body.top;
        if (body.misfitShare > 0 || body.rows.isEmpty() || header.filled() < header.fields()) {
            return LayoutCosts.NEVER;
        }
        Set<String> names = new HashSet<>();
        boolean allQuoted = true;
        boolean allText = true;
        boolean counted = true;
        for (SampledLine row : body.rows) {
            SampledField name = row.token(0);
            if (name.isEmpty() || !names.add(name.text)) {
                return LayoutCosts.NEVER;
            }
            allQuoted &= name.isQuoted;
            allText &= name.isText();
            counted &= name.text.equals(Integer.toString(names.size()));
        }
        for (SampledField name : header.tokens()) {
            allQuoted &= name.isQuoted;
        }
        if (allQuoted && !quotesAllValues(body)) {
            return LayoutCosts.ROW_NAMES;
        }
        // Otherwise R wrote a matrix or printed a frame, with tabs or spaces between fields that have no quotes.
        boolean isMatrix = allText && body.columns.get(body.columns.size() - 1).isTyped() && header.countValues() == 0;
        boolean fits = sample.isWhitespace()
                ? body.isPadded() && (isMatrix || (counted && header.token(0).isPadded))
                : isMatrix && (allQuoted || sample.separator().equals("\t"));
        return fits && header.fields() > 1 ? LayoutCosts.BARE_ROW_NAMES : LayoutCosts.NEVER;
    }

    /** R leaves the numbers of a frame bare. */
    private static boolean quotesAllValues(TableBody body) {
        boolean hasNumbers = false;
        for (ColumnProfile column : body.columns) {
            if (column.quotedValues < column.values) {
                return false;
            }
            hasNumbers |= column.isTyped() && column.has(SampledField.Kind.NUMBER);
        }
        return hasNumbers;
    }
}
