package io.dstream.transforms.compare;

import io.dstream.Driver;
import io.dstream.Dstream;
import io.dstream.Messages;
import io.dstream.Request;
import io.dstream.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How two tables differ, row by row in order. Get one from {@link #of}, which reads each side once, in fixed memory.
 *
 * <p>Columns match by exact name. Numbers compare by value whatever their widths, and times whatever their units. NaN
 * equals NaN, null equals only null, and values of different kinds, such as text and a number, are never equal.
 *
 * @param leftRows the number of rows on the left
 * @param rightRows the number of rows on the right
 * @param schemaDifferences a sentence for each column on one side only and, if types are strict, for each changed type
 *     and for a changed order
 * @param changedRows of the rows on both sides, how many have a changed cell
 * @param changedCells the number of changed cells in each column that has any, in the left side's order
 * @param changedBoundaries of the rows on both sides, how many start a segment on only one; 0 unless asked for
 * @param firstChangedBoundary the first of those rows, from 1, or 0 if there is none
 * @param differences the first changed cells, by row and then by column
 */
public record EqualReport(
        long leftRows,
        long rightRows,
        List<String> schemaDifferences,
        long changedRows,
        Map<String, Long> changedCells,
        long changedBoundaries,
        long firstChangedBoundary,
        List<Difference> differences) {
    /** Copies the collections. */
    public EqualReport {
        schemaDifferences = List.copyOf(schemaDifferences);
        changedCells = Collections.unmodifiableMap(new LinkedHashMap<>(changedCells));
        differences = List.copyOf(differences);
    }

    /** Compares two tables exactly. */
    public static EqualReport of(Source left, Source right) {
        return of(left, right, EqualOptions.defaults());
    }

    /** Compares two tables. Both are read with the left one's settings. */
    public static EqualReport of(Source left, Source right, EqualOptions options) {
        return Driver.run(left.settings(), run -> {
            Request allOfLeft = Request.all(left, run);
            Request allOfRight = Request.all(right, run);
            try (Dstream leftScan = left.scan(allOfLeft);
                    Dstream rightScan = right.scan(allOfRight)) {
                return new ByPosition(leftScan, rightScan, options).compare();
            }
        });
    }

    /** Tells whether no difference was found. */
    public boolean equal() {
        return leftRows == rightRows && schemaDifferences.isEmpty() && changedRows == 0 && changedBoundaries == 0;
    }

    /** Returns the report as lines of text, free of control characters. */
    @Override
    public String toString() {
        if (equal()) {
            return "The tables are equal: " + Messages.count(leftRows, "row") + ".";
        }
        List<String> lines = new ArrayList<>(List.of("The tables differ."));
        lines.addAll(schemaDifferences);
        if (leftRows != rightRows) {
            lines.add("The left has " + Messages.count(leftRows, "row") + " and the right has " + rightRows + ".");
        }
        if (changedBoundaries > 0) {
            lines.add("A segment starts on only one side at " + Messages.count(changedBoundaries, "row")
                    + ", first at row " + firstChangedBoundary + ".");
        }
        if (changedRows > 0) {
            lines.add(changedRows + " of " + Messages.count(Math.min(leftRows, rightRows), "row") + " changed:");
            changedCells.forEach(
                    (name, cells) -> lines.add("  " + Messages.count(cells, "cell") + " in " + Messages.quote(name)));
        }
        if (!differences.isEmpty()) {
            lines.add("First differences, left against right:");
            differences.forEach(difference -> lines.add("  " + difference));
        }
        return String.join("\n", lines);
    }
}
