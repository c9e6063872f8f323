package io.dstream.samples;

import static io.dstream.testing.TableAssertions.assertRows;

import io.dstream.Source;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TelemetryTest {
    @EveryMode
    void readingsInAnyOrderBecomeTrips(Mode mode) {
        Source readings = mode.csv("""
                vehicle,time,area,speed
                V1,2026-01-06T00:00:00,north,
                V1,2026-01-06T09:01:00,north,30
                V2,2026-01-06T00:00:00,south,60
                V1,2026-01-06T00:00:30,north,120
                V1,2026-01-05T23:59:30,north,60
                V1,2026-01-06T09:00:00,north,30
                V2,2026-01-06T00:02:00,south,60
                """);
        Source weather = mode.csv("""
                area,time,rain
                north,2026-01-06T00:00:00,2
                south,2026-01-05T23:00:00,0
                north,2026-01-05T23:00:00,0
                """);

        // The first trip runs past midnight, and its lost speed is 90. For the second, the weather is too old.
        assertRows(Telemetry.perTrip(readings, weather), """
                vehicle,trip,start,minutes,km,fastest_minute,wet_share
                V1,1,2026-01-05T23:59:30,1.0,1.5,105.0,0.67
                V1,2,2026-01-06T09:00:00,1.0,0.5,30.0,
                V2,3,2026-01-06T00:00:00,2.0,2.0,60.0,0.0
                """);
    }

    @Test
    void theMadeUpWeekHasATripForEachVehicleAndDay(@TempDir Path folder) throws IOException {
        Telemetry.main(new String[] {folder.toString()});

        Pipeline trips = Pipeline.from(Csv.read(folder.resolve("trips.csv")));
        assertRows(
                trips.aggregate("n = count(wet_share)", "least = min(minutes)", "most = max(minutes)"),
                "n,least,most\n35,29.75,29.75\n");
    }
}
