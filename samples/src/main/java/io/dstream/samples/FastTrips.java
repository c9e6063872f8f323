package io.dstream.samples;

import io.dstream.DoubleColumn;
import io.dstream.Dstream;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;
import java.util.Locale;

/** A job of two passes over one cursor: first the mean speed of all readings, then the trips that exceed it. */
public final class FastTrips {
    private FastTrips() {}

    /** Takes the CSV file to read. */
    public static void main(String[] arguments) {
        Pipeline byTrip = Pipeline.from(Csv.read(Path.of(arguments[0])))
                .select("trip", "speed")
                .dropNA("speed")
                .segment("trip");

        try (Dstream trips = byTrip.open()) {
            double total = 0;
            while (trips.next()) {
                total += sum(trips.get("speed").asDoubles());
            }
            double overall = total / (double) trips.numObs();
            System.out.printf(Locale.ROOT, "mean speed: %.1f%n", overall);

            trips.reset();
            while (trips.next()) {
                DoubleColumn speeds = trips.get("speed").asDoubles();
                double mean = sum(speeds) / speeds.size();
                if (mean > overall) {
                    System.out.printf(
                            Locale.ROOT, "trip %s: %.1f%n", trips.get("trip").text(0), mean);
                }
            }
        }
    }

    private static double sum(DoubleColumn values) {
        double sum = 0;
        for (int row = 0; row < values.size(); row++) {
            sum += values.get(row);
        }
        return sum;
    }
}
