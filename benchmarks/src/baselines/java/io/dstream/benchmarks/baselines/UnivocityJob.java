package io.dstream.benchmarks.baselines;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.IOException;

/** One loop over the records, which keeps the last speed and its last change. */
public final class UnivocityJob {
    private UnivocityJob() {}

    /** Prints the count and the sum of squares of the second differences. */
    public static void main(String[] arguments) throws IOException {
        TripsFile file = TripsFile.from(arguments);
        boolean decimalCommas = file.hasDecimalCommas();
        CsvParser parser = new CsvParser(settings(file));
        parser.beginParsing(file.open());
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
            double speed = Double.parseDouble(decimalCommas ? row[1].replace(',', '.') : row[1]);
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

    private static CsvParserSettings settings(TripsFile file) {
        CsvParserSettings settings = new CsvParserSettings();
        settings.getFormat().setDelimiter(file.separator());
        settings.setLineSeparatorDetectionEnabled(true);
        settings.setHeaderExtractionEnabled(true);
        settings.trimValues(false);
        settings.selectFields("trip", "speed", "gear");
        return settings;
    }
}
