package io.dstream.benchmarks.baselines;

import tech.tablesaw.api.ColumnType;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.io.csv.CsvReadOptions;
import tech.tablesaw.selection.Selection;

/** Loads the three columns in use, and guards a plain shift by the trip, so that no table is made for each trip. */
public final class TablesawJob {
    private TablesawJob() {}

    /** Prints the count and the sum of squares of the second differences. */
    public static void main(String[] arguments) {
        Table all = Table.read().csv(CsvReadOptions.builder(arguments[0]).columnTypes(TablesawJob::typeOf));
        Selection moving = all.doubleColumn("speed")
                .isNotMissing()
                .and(all.intColumn("gear").isPositive());
        NumericColumn<Integer> trip = all.intColumn("trip").where(moving);
        DoubleColumn speed = all.doubleColumn("speed").where(moving);
        DoubleColumn differences = speed.difference().difference().where(trip.isEqualTo(trip.lag(2)));
        System.out.println("n,ss\n" + differences.size() + "," + differences.sumOfSquares());
    }

    private static ColumnType typeOf(String column) {
        return switch (column) {
            case "trip", "gear" -> ColumnType.INTEGER;
            case "speed" -> ColumnType.DOUBLE;
            default -> ColumnType.SKIP;
        };
    }
}
