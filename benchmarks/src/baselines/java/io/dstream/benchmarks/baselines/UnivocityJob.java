package io.dstream.benchmarks.baselines;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.File;

/** One loop over the records, which keeps the last speed and its last change. */
public final class UnivocityJob {
    private UnivocityJob() {}

    /** Prints the count and the sum of squares of the second differences. */
    public static void main(String[] arguments) {
        CsvParser parser = new CsvParser(settings());
        parser.beginParsing(new File(arguments[0]), UTF_8);
        String trip = "";
        long rowsOfTrip = 0;
        double lastSpeed = 0;
        double lastChange = 0;
        long count = 0;
        double squares = 0;
        for (String[] row = parser.parseNext(); row != null; row = parser.parseNext()) {
            if (row[1] == null || Integer.parseInt(row[2]) <= 0) {
                continue;
            }
            rowsOfTrip = row[0].equals(trip) ? rowsOfTrip + 1 : 1;
            trip = row[0];
            double speed = Double.parseDouble(row[1]);
            double change = speed - lastSpeed;
            if (rowsOfTrip > 2) {
                count++;
                squares += (change - lastChange) * (change - lastChange);
            }
            lastSpeed = speed;
            lastChange = change;
        }
        System.out.println("n,ss\n" + count + "," + squares);
    }

    private static CsvParserSettings settings() {
        CsvParserSettings settings = new CsvParserSettings();
        settings.setLineSeparatorDetectionEnabled(true);
        settings.setHeaderExtractionEnabled(true);
        settings.trimValues(false);
        settings.selectFields("trip", "speed", "gear");
        return settings;
    }
}
