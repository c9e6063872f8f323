package io.dstream.benchmarks;

import io.dstream.DoubleColumn;
import io.dstream.Dstream;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;

/** The segment-diff job as a library user writes it, a trip at a time. Arguments: FILE, declared or inferred, PASSES. */
public final class CursorJob {
    private CursorJob() {}

    /** Prints the count and the sum of squares of the second differences, once for each pass. */
    public static void main(String[] arguments) {
        Csv trips = Csv.read(Path.of(arguments[0]));
        if (arguments[1].equals("declared")) {
            trips = trips.type("trip", Type.INT64).type("speed", Type.FLOAT64).type("gear", Type.INT64);
        }
        Pipeline accelerations = Pipeline.from(trips)
                .dropNA("speed")
                .filter("gear > 0")
                .segment("trip")
                .diffChunk("speed", 2)
                .select("speed_d2");

        System.out.println("n,ss");
        try (Dstream rows = accelerations.open()) {
            for (int pass = 0; pass < Integer.parseInt(arguments[2]); pass++) {
                printSumOfSquares(rows);
                rows.reset();
            }
        }
    }

    private static void printSumOfSquares(Dstream rows) {
        long count = 0;
        double total = 0;
        while (rows.next()) {
            DoubleColumn trip = rows.get("speed_d2").asDoubles();
            double squares = 0;
            for (int row = 0; row < trip.size(); row++) {
                squares += trip.get(row) * trip.get(row);
            }
            count += trip.size();
            total += squares;
        }
        System.out.println(count + "," + total);
    }
}
