package io.dstream.samples;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Objects;

/** A feature of each trip, in plain Java and on all cores: the largest fall in speed, and how long it took. */
public final class TripFeatures {
    private TripFeatures() {}

    /** The columns that follow the trip's number. */
    public record Slowdown(double fall, long seconds) {}

    /** Takes the CSV file to read, and the one to write. */
    public static void main(String[] arguments) {
        Pipeline.from(Csv.read(Path.of(arguments[0])))
                .select("trip", "time", "speed")
                .dropNA()
                .segment("trip")
                .mapSegments(Slowdown.class, TripFeatures::largestSlowdown)
                .into(CsvSink.to(Path.of(arguments[1])));
    }

    private static Slowdown largestSlowdown(Chunk trip) {
        DoubleColumn speed = trip.get("speed").asDoubles();
        int peak = 0;
        int start = 0;
        int end = 0;
        for (int row = 1; row < trip.size(); row++) {
            if (speed.get(row) >= speed.get(peak)) {
                peak = row;
            } else if (speed.get(peak) - speed.get(row) > speed.get(start) - speed.get(end)) {
                start = peak;
                end = row;
            }
        }
        Column time = trip.get("time");
        return new Slowdown(
                speed.get(start) - speed.get(end),
                Duration.between(timeAt(time, start), timeAt(time, end)).toSeconds());
    }

    private static LocalDateTime timeAt(Column time, int row) {
        return (LocalDateTime) Objects.requireNonNull(time.getObject(row));
    }
}
