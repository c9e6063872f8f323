package io.dstream.benchmarks;

import io.dstream.DataFrame;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.Source;
import io.dstream.StringColumn;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.compare.EqualReport;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Jobs through the parts of the library that the command does not use. Most sum the speeds in town. */
public final class LibraryJobs {
    private static final String IN_TOWN = "road = 'urban' and gear > 0";

    private LibraryJobs() {}

    /** A row of the trips table. */
    public record Reading(@Nullable Double speed, int gear, String road) {}

    /** Takes the name of a job and its files, and prints the answer as CSV. */
    public static void main(String[] arguments) {
        Pipeline trips = Pipeline.from(Csv.read(Path.of(arguments[1])));
        switch (arguments[0]) {
            case "records" -> throughRecords(trips);
            case "lambda" -> throughLambda(trips);
            case "map-segments" -> throughSegments(trips);
            case "mem-copy" -> printSum(Pipeline.from(inUse(trips).memCopy()).filter(IN_TOWN));
            case "cached" -> fromCache(inUse(trips).cache());
            case "equal-report" -> compare(trips, Csv.read(Path.of(arguments[2])));
            default -> throw new IllegalArgumentException("There is no job " + arguments[0]);
        }
    }

    private static Pipeline inUse(Pipeline trips) {
        return trips.select("speed", "gear", "road");
    }

    private static void throughRecords(Pipeline trips) {
        try (Stream<Reading> readings = trips.records(Reading.class)) {
            var speeds = readings.filter(reading -> reading.road().equals("urban") && reading.gear() > 0)
                    .mapToDouble(reading -> reading.speed() == null ? 0 : reading.speed())
                    .summaryStatistics();
            System.out.println("n,total\n" + speeds.getCount() + "," + speeds.getSum());
        }
    }

    private static void throughLambda(Pipeline trips) {
        printSum(inUse(trips).filter((chunk, rows) -> {
            StringColumn road = chunk.get("road").asStrings();
            LongColumn gear = chunk.get("gear").asLongs();
            rows.keepIf(row -> "urban".equals(road.get(row)) && gear.get(row) > 0);
        }));
    }

    /** Finds the largest fall of each trip's speed below its earlier peak. */
    private static void throughSegments(Pipeline trips) {
        record Feature(double fall) {}
        DataFrame sums = trips.select("trip", "speed")
                .dropNA("speed")
                .segment("trip")
                .mapSegments(Feature.class, trip -> {
                    DoubleColumn speed = trip.get("speed").asDoubles();
                    double peak = speed.get(0);
                    double fall = 0;
                    for (int row = 1; row < speed.size(); row++) {
                        peak = Math.max(peak, speed.get(row));
                        fall = Math.max(fall, peak - speed.get(row));
                    }
                    return new Feature(fall);
                })
                .aggregate("n = count()", "total = sum(fall)")
                .memCopy();
        print(sums);
    }

    /** Prints the seconds of the pass after the one that fills the cache. */
    private static void fromCache(Pipeline cached) {
        sum(cached);
        long start = System.nanoTime();
        printSum(cached.filter(IN_TOWN));
        System.out.println((System.nanoTime() - start) / 1e9);
    }

    private static void compare(Source left, Source right) {
        EqualReport report = EqualReport.of(left, right, EqualOptions.defaults().withKey("trip", "time"));
        System.out.println("changed\n" + (report.changedRows() + report.leftOnlyRows() + report.rightOnlyRows()));
    }

    private static DataFrame sum(Pipeline trips) {
        return trips.aggregate("n = count()", "total = sum(speed)").memCopy();
    }

    private static void printSum(Pipeline trips) {
        print(sum(trips));
    }

    private static void print(DataFrame sums) {
        System.out.println("n,total\n" + sums.getCol("n").text(0) + ","
                + sums.getCol("total").text(0));
    }
}
