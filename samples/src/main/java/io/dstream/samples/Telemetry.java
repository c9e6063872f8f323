package io.dstream.samples;

import io.dstream.Source;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.asof.AsOf;
import io.dstream.transforms.segment.Segments;
import io.dstream.transforms.window.Fill;
import io.dstream.transforms.window.Over;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** Vehicle telemetry, from daily files in any order to a summary of each trip, with the weather that it was driven in. */
public final class Telemetry {
    private Telemetry() {}

    /** Takes a folder, in which it makes up a week of readings and weather, and then writes {@code trips.csv}. */
    public static void main(String[] arguments) throws IOException {
        MadeUpFleet fleet = MadeUpFleet.writeTo(Path.of(arguments[0]));
        Path summary = Path.of(arguments[0], "trips.csv");
        long trips = perTrip(Csv.read(fleet.days()), Csv.read(fleet.weather())).into(CsvSink.to(summary));
        System.out.println("Wrote " + trips + " trips to " + summary);
    }

    /** Takes readings of {@code vehicle, time, area, speed} and hourly weather of {@code area, time, rain}. */
    static Pipeline perTrip(Source readings, Source weather) {
        return Pipeline.from(readings)
                .asofJoin(weather, AsOf.on("time").by("area").within(Duration.ofHours(2)))
                .sort("vehicle", "time")
                .segment(Segments.by("vehicle")
                        .gap("time", Duration.ofMinutes(10))
                        .id("trip"))
                .fillNA(Fill.linear().on("time").within(Duration.ofMinutes(1)), "speed")
                .window(
                        Over.span("time", Duration.ofMinutes(1)),
                        "sustained = mean(speed)",
                        "km = (speed + lag(speed)) / 2 * ((time - lag(time)) / '1h')")
                .aggregate(
                        "start = first(time)",
                        "minutes = (last(time) - first(time)) / '1m'",
                        "km = round(sum(km), 2)",
                        "fastest_minute = round(max(sustained), 1)",
                        "wet_share = round(mean(rain > 0), 2)");
    }
}
