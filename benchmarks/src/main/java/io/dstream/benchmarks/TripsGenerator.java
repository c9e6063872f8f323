package io.dstream.benchmarks;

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

/** Writes {@code trips}, a reading a second, and {@code drivers}. The same arguments always give the same text. */
public final class TripsGenerator {
    private static final List<String> NAMES = List.of("trip", "time", "driver", "speed", "lat", "lon", "gear", "road");
    private static final List<String> ROADS = List.of("urban", "highway", "rural");
    private static final LocalDate FIRST_DAY = LocalDate.of(2026, 1, 1);
    private static final long FIRST_TRIP = 100_000;
    private static final int SECONDS_PER_DAY = 86_400;
    private static final int MICRODEGREES = 1_000_000;
    private static final int ROWS_PER_WRITE = 1024;
    private static final int DRIVERS = 5000;
    private static final int DEPOTS = 40;

    private static final List<String> TIMES_OF_DAY = IntStream.range(0, SECONDS_PER_DAY)
            .mapToObj(second -> "T" + ISO_LOCAL_TIME.format(LocalTime.ofSecondOfDay(second)))
            .toList();

    // Two of them, so that trip lengths do not move the readings.
    private final Random tripLengths;
    private final Random readings;
    private final List<String> drivers;
    private final Shape shape;
    private final RowText text;
    private final AddedColumns added;

    TripsGenerator(Shape shape, long seed) {
        Variation variation = new Variation(seed);
        this.tripLengths = variation.random(1);
        this.readings = variation.random(2);
        this.drivers = IntStream.range(0, variation.count(DRIVERS))
                .mapToObj(driver -> String.format(Locale.ROOT, "D%04d", driver))
                .toList();
        this.shape = shape;
        this.text = new RowText(shape);
        this.added = new AddedColumns(shape, text);
    }

    /** Takes {@code FOLDER ROWS SEED SHAPE}, such as {@code data 16000000 0 plain}. A plain row is about 68 bytes. */
    public static void main(String[] arguments) throws IOException {
        TripsGenerator generator = new TripsGenerator(Shape.named(arguments[3]), Long.parseLong(arguments[2]));
        try (OutputStream output = Files.newOutputStream(Path.of(arguments[0], "trips.csv"))) {
            generator.write(Long.parseLong(arguments[1]), output);
        }
        generator.writeDrivers(Path.of(arguments[0], "drivers.csv"));
    }

    private void writeDrivers(Path file) throws IOException {
        GeneratedCsv.write(file, List.of("driver", "depot"), drivers.size(), (fields, driver) -> {
            fields.add(drivers.get(driver));
            fields.add("depot " + driver * 7 % DEPOTS);
        });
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
            String driver = drivers.get(Math.floorMod(trip, drivers.size()));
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
                case "gear" -> text.add(readings.nextInt(7));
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
