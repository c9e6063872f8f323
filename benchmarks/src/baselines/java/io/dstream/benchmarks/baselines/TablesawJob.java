package io.dstream.benchmarks.baselines;

import java.io.IOException;
import java.io.Reader;
import tech.tablesaw.api.ColumnType;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.io.csv.CsvReadOptions;
import tech.tablesaw.selection.Selection;

/** Loads the three columns in use, and guards a plain shift by the trip, so that no table is made for each trip. */
public final class TablesawJob {
    private TablesawJob() {}

    /** Prints the count and the sum of squares of the second differences. */
    public static void main(String[] arguments) throws IOException {
        Table all = load(TripsFile.from(arguments));
        Selection moving = all.doubleColumn("speed")
                .isNotMissing()
                .and(all.intColumn("gear").isPositive());
        NumericColumn<Integer> trip = all.intColumn("trip").where(moving);
        DoubleColumn speed = all.doubleColumn("speed").where(moving);
        DoubleColumn differences = speed.difference().difference().where(trip.isEqualTo(trip.lag(2)));
        System.out.println("n,ss\n" + differences.size() + "," + differences.sumOfSquares());
    }

    private static Table load(TripsFile file) throws IOException {
        try (Reader text = file.open()) {
            CsvReadOptions.Builder options = CsvReadOptions.builder(text).separator(file.separator());
            Table table = Table.read().csv(options.columnTypes(column -> typeOf(column, file)));
            if (file.hasDecimalCommas()) {
                StringColumn withPoints = table.stringColumn("speed").replaceAll(",", ".");
                table.replaceColumn("speed", withPoints.parseDouble().setName("speed"));
            }
            return table;
        }
    }

    private static ColumnType typeOf(String column, TripsFile file) {
        return switch (column) {
            case "trip", "gear" -> ColumnType.INTEGER;
            // Read as a double, 69,7 would be 697, even with a German locale.
            case "speed" -> file.hasDecimalCommas() ? ColumnType.STRING : ColumnType.DOUBLE;
            default -> ColumnType.SKIP;
        };
    }
}
