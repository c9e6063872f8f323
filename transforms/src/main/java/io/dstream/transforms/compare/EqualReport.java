package io.dstream.transforms.compare;

import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.operator.compare.ComparisonPass;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.read.ComparedColumns;
import io.dstream.transforms.internal.operator.compare.read.ComparedTable;
import io.dstream.transforms.internal.operator.compare.read.SideScan;
import io.dstream.transforms.internal.operator.compare.report.HtmlReport;
import io.dstream.transforms.internal.operator.compare.report.TextReport;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * How two tables differ. Get one from {@link #of}, which reads each side once, in fixed memory.
 *
 * <p>Numbers compare by value whatever their widths, and times whatever their units. NaN equals NaN, and null equals only
 * null. What a faithful copy may change, such as a date into its midnight, is no difference, and is listed in the terms.
 * Types that are inferred from text are settled over both sides, and such text keeps its outer spaces.
 *
 * @param terms what was compared, and how
 * @param leftRows the number of rows on the left
 * @param rightRows the number of rows on the right
 * @param schemaDifferences a sentence for each column on one side only and, if types are strict, for each changed type
 *     and for a changed order
 * @param changedRows how many pairs of rows have a changed cell
 * @param leftOnlyRows how many rows on the left have no partner
 * @param rightOnlyRows how many rows on the right have no partner
 * @param columns every compared column but the keys, in the left side's order
 * @param leftDuplicates the keys that repeat on the left
 * @param rightDuplicates the keys that repeat on the right
 * @param changedBoundaries of the rows on both sides, how many start a segment on only one; 0 unless asked for
 * @param firstChangedBoundary the first of those rows, from 1, or 0 if there is none
 * @param onlyOrderDiffers whether rows that differ by position are the same rows in another order
 * @param hints sentences on what may lie behind the differences, such as a column that is text on one side
 * @param differences the first differences, by row or key and then by column
 * @param examples as many again for each column, the largest first, and then of the rows on each side only
 */
public record EqualReport(
        Terms terms,
        long leftRows,
        long rightRows,
        List<String> schemaDifferences,
        long changedRows,
        long leftOnlyRows,
        long rightOnlyRows,
        List<ColumnChanges> columns,
        DuplicateKeys leftDuplicates,
        DuplicateKeys rightDuplicates,
        long changedBoundaries,
        long firstChangedBoundary,
        boolean onlyOrderDiffers,
        List<String> hints,
        List<Difference> differences,
        List<Difference> examples) {
    /** Copies the collections. */
    public EqualReport {
        schemaDifferences = List.copyOf(schemaDifferences);
        columns = List.copyOf(columns);
        hints = List.copyOf(hints);
        differences = List.copyOf(differences);
        examples = List.copyOf(examples);
    }

    /** Compares two tables exactly, row by row in order. */
    public static EqualReport of(Source left, Source right) {
        return of(left, right, EqualOptions.defaults());
    }

    /** Compares two tables. Both are read with the left one's settings. */
    public static EqualReport of(Source left, Source right, EqualOptions options) {
        ComparedTable comparedLeft = new ComparedTable(left);
        ComparedTable comparedRight = new ComparedTable(right);
        return Driver.run(left.settings(), run -> {
            ComparedColumns columns = new ComparedColumns(comparedLeft, comparedRight, options.values, run);
            try (SideScan leftTable = new SideScan(Side.LEFT, columns, run);
                    SideScan rightTable = new SideScan(Side.RIGHT, columns, run);
                    ComparisonPass comparison =
                            new ComparisonPass(columns, leftTable, rightTable, options.values, run)) {
                return comparison.report();
            }
        });
    }

    /** Compares two tables and, in the same pass, writes the table of their {@link Differences} to a sink. */
    public static EqualReport of(Source left, Source right, EqualOptions options, Sink differences) {
        AtomicReference<@Nullable EqualReport> report = new AtomicReference<>();
        Driver.drainAside(Differences.of(left, right, options).reportingTo(report::set), differences);
        return Objects.requireNonNull(report.get());
    }

    /** Tells whether no difference was found. */
    public boolean equal() {
        return schemaDifferences.isEmpty() && changedRows + leftOnlyRows + rightOnlyRows + changedBoundaries == 0;
    }

    /** Returns how many pairs of rows are equal. */
    public long matchedRows() {
        return leftRows - changedRows - leftOnlyRows;
    }

    /** Returns the number of changed cells in each column that has any, in the left side's order. */
    public Map<String, Long> changedCells() {
        Map<String, Long> cells = new LinkedHashMap<>();
        columns.stream()
                .filter(column -> column.changedCells() > 0)
                .forEach(column -> cells.put(column.name(), column.changedCells()));
        return Collections.unmodifiableMap(cells);
    }

    /** Returns the report as one HTML page that needs no other file. */
    public String toHtml() {
        return toHtml(terms.left(), terms.right());
    }

    /** Returns that page with another name for each table. */
    public String toHtml(String leftName, String rightName) {
        return new HtmlReport(this, leftName, rightName, Diagnostic::toString).html();
    }

    /**
     * Returns the report as lines of text, free of control characters. The columns, and the rows on each side only, share
     * so many examples, though each has one unless that is 0.
     */
    public String toText(int mostDifferences) {
        return TextReport.of(this, mostDifferences, Diagnostic::toString);
    }

    /** Returns the report as text, with as many examples as it has kept differences. */
    @Override
    public String toString() {
        return toText(differences.size());
    }
}
