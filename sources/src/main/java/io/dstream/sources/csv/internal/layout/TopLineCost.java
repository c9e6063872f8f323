package io.dstream.sources.csv.internal.layout;

import io.dstream.sources.csv.internal.layout.SampledField.Kind;
import io.dstream.sources.csv.internal.layout.TableLayout.Head;
import java.util.List;

/** Weighs, field by field, whether the top line of a table is its header or its first row. */
final class TopLineCost {
    // The weights of evidence, on the scale of LayoutCosts.
    private static final double DECISIVE = 8;
    private static final double STRONG = 4;
    private static final double FAIR = 3;
    private static final double SOME = 2;
    private static final double WEAK = 1.5;
    private static final double FAINT = 0.5;

    /** However many fields fit, one name over a typed column outweighs them. */
    private static final double ALL_FITS = 7.5;

    /** Text is never proof of a row, since a table of text must be able to have any header. */
    private static final double ALL_FITTING_TEXT = 2.5;

    private static final int SHORTEST_CODE = 5;

    private final TableBody body;
    private final SampledLine line;

    /** The evidence that it is a header, which is the cost of reading it as a row. */
    private double forNames;

    private double forRow;
    private double textForRow;
    private boolean hasValueForName;
    private boolean hasYearsLikeRows;
    private int decisiveNames;
    private int fits;
    private boolean isProven;

    TopLineCost(TableBody body) {
        this.body = body;
        this.line = body.top;
        int field = 0;
        while (field < body.columns.size()) {
            int run = NameSeries.ofLabels(body, field);
            if (run > 0) {
                forNames += FAIR * run;
                hasYearsLikeRows |= NameSeries.holdYears(body, field, field + run);
                isProven = true;
            } else {
                int steps = NameSeries.ofSteps(body, field);
                forNames += SOME * steps;
                run = Math.max(steps, 1);
                for (int next = field; next < field + run; next++) {
                    weigh(next);
                }
            }
            field += run;
        }
    }

    private void weigh(int field) {
        SampledField token = line.token(field);
        ColumnProfile column = body.columns.get(field);
        if (token.isValue()) {
            hasValueForName |= !token.isQuoted;
            weighValue(token, column);
            // Names differ from each other.
            forRow += field > 0 && column.isTyped() && token.text.equals(line.token(field - 1).text) ? FAIR : 0;
        } else if (token.isText()) {
            weighText(field, token, column);
        } else if (token.isEmpty() && field == 0 && column.rows > 0 && column.blanks == 0) {
            // So pandas and spreadsheets head a column of labels.
            forNames += STRONG;
        } else if (!token.isEmpty() && token.isQuoted && column.isTyped() && column.quotedValues == 0) {
            decide(column);
        }
    }

    private void weighValue(SampledField token, ColumnProfile column) {
        if (token.isQuotedValue() && column.quotedValues < column.values) {
            decide(column);
        } else if (token.isQuoted && column.values == 0) {
            forNames += line.quotesWords() ? 0 : DECISIVE;
        } else if (column.rows == 0) {
            forRow += token.isYear() ? 0 : token.isNatural() ? SOME : STRONG;
        } else if (!column.isTyped()) {
            forNames += FAINT;
        } else if (!column.has(token.kind)) {
            forNames += token.kind == Kind.FIGURE && column.has(Kind.NUMBER) ? SOME : STRONG;
            isProven = true;
        } else if (token.isYear() && 2 * column.years <= column.values) {
            forNames += WEAK;
            forRow += SOME;
            isProven = true;
        } else {
            forRow += token.isNatural() ? SOME : FAIR;
            fits++;
        }
    }

    private void weighText(int field, SampledField token, ColumnProfile column) {
        if (column.count(token) > 0) {
            textForRow += WEAK;
        } else if (column.isTyped()) {
            decide(column);
        } else if (token.isCommonName() && column.countCommonNames() == 0 && labelsValues(field)) {
            decide(column);
        } else if (column.rows > 2 && column.blanks == column.rows) {
            forNames += FAINT;
        } else if (column.isCodes()) {
            forNames += token.isCode() ? 0 : WEAK;
            textForRow += token.isCode() && token.text.length() >= SHORTEST_CODE ? WEAK : 0;
        }
    }

    /** A header names its labels before its values, as {@code id,10,20} does, or after a run, as {@code 0,1,label} does. */
    private boolean labelsValues(int field) {
        List<SampledField> before = line.tokens().subList(0, field).stream()
                .filter(SampledField::isValue)
                .toList();
        return before.isEmpty()
                ? line.countValues() > 0
                : before.size() > 1
                        && before.size() == line.countValues()
                        && before.stream().allMatch(SampledField::isNatural);
    }

    private void decide(ColumnProfile column) {
        forNames += DECISIVE;
        decisiveNames++;
        isProven |= column.isFirmlyTyped(0) || !column.isTyped();
    }

    /** Tells whether its words, or the types of the columns, set the line apart from the rows. */
    boolean isProven() {
        return (isProven || body.isUnderNames()) && costAsHeader() < costAsRow();
    }

    double costAsHeader() {
        double text = forRow > 0 || body.typedColumns == 0 ? Math.min(textForRow, ALL_FITTING_TEXT) : 0;
        return Math.min(forRow + text, ALL_FITS);
    }

    double costAsRow() {
        return forNames + (body.typedColumns > 0 ? LayoutCosts.NO_HEADER : LayoutCosts.NO_HEADER_OVER_TEXT);
    }

    /** Returns how sure a header the line is. */
    Head asHeader() {
        boolean isClose = costAsHeader() > 0 && costAsRow() - costAsHeader() < LayoutCosts.CLOSE;
        boolean holdsValues = decisiveNames > 0
                ? fits >= decisiveNames
                : forRow > 0 || hasYearsLikeRows || (hasValueForName && isAllValues());
        return isClose || holdsValues ? Head.DOUBTFUL_NAMES : isProven ? Head.PROVEN_NAMES : Head.NAMES;
    }

    private boolean isAllValues() {
        return line.countValues() == line.filled();
    }

    /** Returns the cost of the columns that have values and nothing in this line, whichever it is. */
    double costOfBlanks() {
        double cost = 0;
        for (int field = 1; field < body.columns.size(); field++) {
            ColumnProfile column = body.columns.get(field);
            cost += line.token(field).isEmpty() && column.blanks < column.rows ? LayoutCosts.BLANK_NAME : 0;
        }
        return Math.min(cost, LayoutCosts.ALL_BLANK_NAMES);
    }
}
