package io.dstream.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramsTest {
    private static final String TRIPS = "data/trips.csv";

    private static String outputOf(Consumer<String[]> program, String... arguments) {
        PrintStream stdout = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            program.accept(arguments);
        } finally {
            System.setOut(stdout);
        }
        return printed.toString(StandardCharsets.UTF_8);
    }

    @Test
    void speedChangesWritesARowForEachTripThatIsLongEnough(@TempDir Path folder) {
        Path result = folder.resolve("changes.csv");

        assertThat(outputOf(SpeedChanges::main, TRIPS, result.toString())).startsWith("Wrote 3 trips");
        assertThat(result).hasContent("""
                trip,braking,acceleration
                100,1.5,12.5
                101,-24.5,1.5
                103,-9.5,1.5
                """);
    }

    @Test
    void tripFeaturesWritesTheLargestSlowdownOfEachTrip(@TempDir Path folder) {
        Path result = folder.resolve("features.csv");

        TripFeatures.main(new String[] {TRIPS, result.toString()});

        // Trip 101 falls from 88 to 30.5, and trip 103 from 47 to 0. The others only speed up.
        assertThat(result).hasContent("""
                trip,fall,seconds
                100,0.0,0
                101,57.5,5
                102,0.0,0
                103,47.0,7
                """);
    }

    @Test
    void fastTripsListsThoseAboveTheMean() {
        // The trips have the sums 357, 406.5, 4.5 and 285, over 9, 7, 2 and 10 readings.
        assertThat(outputOf(FastTrips::main, TRIPS).lines())
                .containsExactly("mean speed: 37.6", "trip 100: 39.7", "trip 101: 58.1");
    }
}
