package io.dstream.benchmarks;

import io.dstream.DoubleColumn;
import io.dstream.Dstream;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;

/** The segment-diff job as the README writes it, a trip at a time. */
public final class CursorJob {
    private CursorJob() {}

    /**
     * Takes a file and one of {@code all}, to keep every column; {@code selected}, to keep only the one in use; and
     * {@code reset}, to do that and then print the answer and the seconds of a second pass.
     */
    public static void main(String[] arguments) {
        Pipeline accelerations = Pipeline.from(Csv.read(Path.of(arguments[0])))
                .dropNA("speed")
                .filter("gear > 0")
                .segment("trip")
                .diffChunk("speed", 2);

        try (Dstream rows = (arguments[1].equals("all") ? accelerations : accelerations.select("speed_d2")).open()) {
            String first = sumOfSquares(rows);
            if (arguments[1].equals("reset")) {
                long start = System.nanoTime();
                rows.reset();
                System.out.println(sumOfSquares(rows));
                System.out.println((System.nanoTime() - start) / 1e9);
            } else {
                System.out.println(first);
            }
        }
    }

    private static String sumOfSquares(Dstream rows) {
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
        return "n,ss\n" + count + "," + total;
    }
}
