package io.dstream.benchmarks;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** Writes the benchmark's table of trips, a reading a second. The same arguments always give the same text. */
public final class TripsGenerator {
    private static final List<String> NAMES = List.of("trip", "time", "driver", "speed", "lat", "lon", "gear", "road");
    private static final List<String> ROADS = List.of("urban", "highway", "rural");
    private static final LocalDate FIRST_DAY = LocalDate.of(2026, 1, 1);
    private static final long FIRST_TRIP = 100_000;
    private static final int SECONDS_PER_DAY = 86_400;
    private static final int MICRODEGREES = 1_000_000;
    private static final int ROWS_PER_WRITE = 1024;
    private static final int GZIP_BUFFER_BYTES = 1 << 16;

    private static final List<String> DRIVERS = IntStream.range(0, 5000)
            .mapToObj(driver -> String.format(Locale.ROOT, "D%04d", driver))
            .toList();
    private static final List<String> TIMES_OF_DAY = IntStream.range(0, SECONDS_PER_DAY)
            .mapToObj(second -> "T" + ISO_LOCAL_TIME.format(LocalTime.ofSecondOfDay(second)))
            .toList();

    // Random's algorithm is fixed by its specification. Two of them, so that trip lengths do not move the readings.
    private final Random tripLengths = new Random(1);
    private final Random readings = new Random(2);
    private final Shape shape;
    private final RowText text;
    private final AddedColumns added;

    TripsGenerator(Shape shape) {
        this.shape = shape;
        this.text = new RowText(shape);
        this.added = new AddedColumns(shape, text);
    }

    /** Takes {@code FILE ROWS SHAPE}, such as {@code trips.csv 16000000 plain}. A plain row is about 68 bytes. */
    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 3) {
            System.err.println("Usage: TripsGenerator FILE ROWS SHAPE, with a shape from " + List.of(Shape.values()));
            System.exit(2);
        }
        generate(Path.of(arguments[0]), Long.parseLong(arguments[1]), Shape.named(arguments[2]));
    }

    static void generate(Path file, long rows, Shape shape) throws IOException {
        // The benchmark reuses any file that it finds, so an interrupted one must not have the final name.
        Path partial = Path.of(file + ".partial");
        try (OutputStream stored = Files.newOutputStream(partial);
                OutputStream output = shape == Shape.GZIP ? new GZIPOutputStream(stored, GZIP_BUFFER_BYTES) : stored) {
            new TripsGenerator(shape).write(rows, output);
        }
        Files.move(partial, file, ATOMIC_MOVE);
    }

    void write(long rows, OutputStream output) throws IOException {
        for (int column = 0; column < NAMES.size(); column++) {
            text.add(NAMES.get(column));
            added.addNamesAfter(column);
        }
        text.endRow();
        String day = "";
        long row = 0;
        for (long trip = 0; row < rows; trip++) {
            String number = Long.toString(FIRST_TRIP + trip);
            String driver = DRIVERS.get(Math.floorMod(trip, DRIVERS.size()));
            long end = row + Math.min(shape.nextTripLength(tripLengths), rows - row);
            for (; row < end; row++) {
                int second = Math.floorMod(row, SECONDS_PER_DAY);
                if (second == 0) {
                    day = FIRST_DAY.plusDays(row / SECONDS_PER_DAY).toString();
                }
                addRow(number, day + TIMES_OF_DAY.get(second), driver);
                if (row % ROWS_PER_WRITE == 0) {
                    text.drainTo(output);
                }
            }
        }
        text.drainTo(output);
    }

    private void addRow(String trip, String time, String driver) {
        for (int column = 0; column < NAMES.size(); column++) {
            switch (NAMES.get(column)) {
                case "trip" -> text.add(trip);
                case "time" -> text.add(time);
                case "driver" -> text.add(driver);
                case "speed" -> addSpeed();
                case "lat" -> addDegrees(42);
                case "lon" -> addDegrees(-84);
                case "gear" -> text.add(Integer.toString(readings.nextInt(7)));
                default -> text.add(happens(1) ? "ramp, north" : ROADS.get(readings.nextInt(ROADS.size())));
            }
            added.addValuesAfter(column);
        }
        text.endRow();
    }

    private void addSpeed() {
        if (happens(2)) {
            text.add("");
        } else {
            text.addDecimal(readings.nextInt(1300), 10);
        }
    }

    private void addDegrees(int least) {
        text.addDecimal(least * MICRODEGREES + readings.nextInt(MICRODEGREES), MICRODEGREES);
    }

    private boolean happens(int percent) {
        return readings.nextInt(100) < percent;
    }
}
