package io.dstream.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;

/**
 * Writes two tables in order of time. In {@code log}, some 10,000 sensors take turns, a few of them hot, and one value
 * in ten is missing. {@code gains} covers the same time with a tenth of the rows, for as-of joins.
 */
public final class SeriesGenerator {
    private static final List<String> STATES = List.of("ok", "ok", "ok", "idle", "high", "fault");
    private static final int MEAN_MILLIS_BETWEEN_ROWS = 100;
    private static final int ROWS_PER_GAIN = 10;

    private SeriesGenerator() {}

    /** Takes {@code FOLDER ROWS SEED}. */
    public static void main(String[] arguments) throws IOException {
        int rows = Integer.parseInt(arguments[1]);
        Variation variation = new Variation(Long.parseLong(arguments[2]));
        Random random = variation.random(1);
        KeyDistribution sensors = KeyDistribution.of(variation.count(10_000), variation.skew(3), random);

        Ticker readings = new Ticker(MEAN_MILLIS_BETWEEN_ROWS, random);
        List<String> names = List.of("time", "sensor", "value", "level", "state");
        GeneratedCsv.write(Path.of(arguments[0], "log.csv"), names, rows, (text, row) -> {
            text.add(readings.next());
            text.addCode("S", sensors.next(), 5);
            if (random.nextInt(10) == 0) {
                text.add("");
            } else {
                text.addDecimal(random.nextInt(1_000_000), 1000);
            }
            text.add(random.nextInt(1000));
            text.add(STATES.get(random.nextInt(STATES.size())));
        });

        Ticker changes = new Ticker(MEAN_MILLIS_BETWEEN_ROWS * ROWS_PER_GAIN, random);
        Path gains = Path.of(arguments[0], "gains.csv");
        GeneratedCsv.write(gains, List.of("time", "sensor", "gain"), rows / ROWS_PER_GAIN, (text, row) -> {
            text.add(changes.next());
            text.addCode("S", sensors.next(), 5);
            text.addDecimal(5000 + random.nextInt(10_000), 10_000);
        });
    }

    /** Gives times to the millisecond, each later than the one before. */
    private static final class Ticker {
        private static final LocalDateTime START = LocalDateTime.of(2026, 1, 1, 0, 0);
        private static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.");

        private final int meanStep;
        private final Random random;
        private long millis;
        private long second = -1;
        private String secondText = "";

        Ticker(int meanStep, Random random) {
            this.meanStep = meanStep;
            this.random = random;
        }

        String next() {
            millis += 1 + random.nextInt(2 * meanStep - 1);
            if (millis / 1000 != second) {
                second = millis / 1000;
                secondText = FORMAT.format(START.plus(millis, ChronoUnit.MILLIS));
            }
            return secondText + Long.toString(1000 + millis % 1000).substring(1);
        }
    }
}
