package io.dstream.samples;

import io.dstream.Source;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;

/** A pipeline over a file of any size, in fixed memory: the hardest braking and acceleration of each trip. */
public final class SpeedChanges {
    private SpeedChanges() {}

    /** Takes the CSV file to read and the one to write. */
    public static void main(String[] arguments) {
        long trips = perTrip(Csv.read(Path.of(arguments[0]))).into(CsvSink.to(Path.of(arguments[1])));
        System.out.println("Wrote " + trips + " trips to " + arguments[1]);
    }

    /** Takes any source, so that a test can give it a few rows from memory. */
    static Pipeline perTrip(Source readings) {
        return Pipeline.from(readings)
                .dropNA("speed")
                .filter("gear > 0")
                .segment("trip")
                .diffChunk("speed", 1)
                .aggregate("braking = min(speed_d1)", "acceleration = max(speed_d1)");
    }
}
