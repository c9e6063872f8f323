package io.dstream.transforms.compare;

import io.dstream.Messages;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/** Words a report. The page shares its sentences. */
final class ReportText {
    /** Longer numbers get an exponent. */
    private static final int MAX_DIGITS = 40;

    private ReportText() {}

    static String of(EqualReport report, int mostDifferences) {
        List<String> lines = new ArrayList<>();
        lines.add(
                report.equal()
                        ? "The tables are equal: " + Messages.count(report.leftRows(), "row") + "."
                        : "The tables differ.");
        lines.addAll(remarks(report));
        if (report.changedRows() + report.leftOnlyRows() + report.rightOnlyRows() > 0) {
            lines.add("Rows: " + report.matchedRows() + " matched, " + report.changedRows() + " changed, "
                    + report.leftOnlyRows() + " only on the left, " + report.rightOnlyRows() + " only on the right.");
        }
        for (ColumnChanges column : report.columns()) {
            BigDecimal largest = column.largestDifference();
            if (column.changedCells() > 0) {
                lines.add("  " + Messages.count(column.changedCells(), "cell") + " changed in "
                        + Messages.quote(column.name()) + (largest == null ? "" : ", by up to " + number(largest)));
            }
        }
        if (mostDifferences > 0 && !report.differences().isEmpty()) {
            lines.add("First differences, left against right:");
            report.differences().stream().limit(mostDifferences).forEach(difference -> lines.add("  " + difference));
        }
        return String.join("\n", lines);
    }

    /** Returns a sentence for each finding that is not a count of rows or cells. */
    static List<String> remarks(EqualReport report) {
        List<String> sentences = new ArrayList<>(report.schemaDifferences());
        if (report.onlyOrderDiffers()) {
            sentences.add(
                    "The rows are the same, in another order. To allow that, compare in any order (--any-order) or by key (--key).");
        }
        sentences.addAll(report.hints());
        if (report.changedBoundaries() > 0) {
            sentences.add("A segment starts on only one side at " + Messages.count(report.changedBoundaries(), "row")
                    + ", first at row " + report.firstChangedBoundary() + ".");
        }
        for (Side side : Side.values()) {
            DuplicateKeys duplicates = side.of(report.leftDuplicates(), report.rightDuplicates());
            if (duplicates.keys() > 0) {
                sentences.add("The " + side + " has " + Messages.count(duplicates.keys(), "duplicate key") + " in "
                        + duplicates.rows() + " rows, first " + duplicates.first() + ".");
            }
        }
        return sentences;
    }

    static String number(BigDecimal value) {
        String plain = value.toPlainString();
        return plain.length() <= MAX_DIGITS
                ? plain
                : value.round(MathContext.DECIMAL64).stripTrailingZeros().toString();
    }
}
