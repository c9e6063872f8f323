package io.dstream.sources.csv.internal.block;

import io.dstream.internal.text.NumberParser;
import io.dstream.internal.text.Words;
import io.dstream.sources.csv.internal.split.CsvCell;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.RecordScanner;
import io.dstream.sources.csv.internal.value.ColumnSpelling;
import io.dstream.sources.csv.internal.value.NumberSpellings;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Adds up the fields in which a row of totals has numbers. Types are not known yet, so it does so under each decimal mark. */
final class ColumnSums {
    private static final Pattern AROUND_NUMBERS = Pattern.compile("[\\p{Sc}%\\h]");

    /** Shares that were rounded one by one miss their total by up to this much of it. */
    private static final double NEARLY = 0.01;

    private static final double ERROR_OF_ADDING = 1e-12;

    private final CsvDialect dialect;
    private final CsvCell cell = new CsvCell();
    private final List<Sum> sums = new ArrayList<>();

    /** Takes the row of totals, which the scanner has just scanned. */
    ColumnSums(byte[] total, RecordScanner scanner, CsvDialect dialect, CsvOptions options) {
        this.dialect = dialect;
        NumberParser point = NumberSpellings.parser(ColumnSpelling.POINT, options);
        NumberParser comma = NumberSpellings.parser(ColumnSpelling.COMMA, options);
        for (int field = 0; field < Math.min(scanner.fieldCount(), RecordScanner.MAX_COLUMNS); field++) {
            moveTo(total, scanner, field);
            addSum(field, point, '.');
            addSum(field, comma, ',');
        }
    }

    private void addSum(int field, NumberParser parser, char mark) {
        if (parser.parse(cell.bytes, cell.start, cell.end) && Double.isFinite(parser.toDouble())) {
            int places = cell.end - 1 - Words.indexOf(cell.bytes, cell.start, cell.end, (byte) mark);
            sums.add(new Sum(field, parser, parser.toDouble(), Math.pow(10, -Math.max(places, 0)) / 2));
        }
    }

    private void moveTo(byte[] bytes, RecordScanner scanner, int field) {
        cell.moveTo(bytes, scanner.fieldStart(field), scanner.fieldEnd(field), dialect);
        for (int position = cell.start; position < cell.end; position++) {
            if (cell.bytes[position] <= '%') {
                byte[] bare = AROUND_NUMBERS.matcher(cell.text()).replaceAll("").getBytes(StandardCharsets.UTF_8);
                cell.moveTo(Arrays.copyOf(bare, bare.length + Words.COPY_ROOM), 0, bare.length, dialect);
                return;
            }
        }
    }

    boolean isEmpty() {
        return sums.isEmpty();
    }

    /** Adds the row that the scanner has just scanned. */
    void add(byte[] bytes, RecordScanner scanner) {
        for (Sum sum : sums) {
            if (sum.field < scanner.fieldCount()) {
                moveTo(bytes, scanner, sum.field);
                if (sum.parser.parse(cell.bytes, cell.start, cell.end) && Double.isFinite(sum.parser.toDouble())) {
                    sum.add(sum.parser.toDouble());
                }
            }
        }
    }

    /** Tells whether some total is a sum, and each of the others is nearly one, or could be a mean or a rate. */
    boolean agree() {
        return holdsForEachField(Sum::isPlausible) && sums.stream().anyMatch(Sum::isExact);
    }

    /** Tells the same as far as the first rows of many can: some total is beyond their sum, and the others could be too, or be means. */
    boolean couldAgree() {
        return holdsForEachField(sum -> sum.isPlausible() || sum.isBeyond())
                && sums.stream().anyMatch(Sum::isBeyond);
    }

    private boolean holdsForEachField(Predicate<Sum> test) {
        BitSet unexplained = new BitSet();
        sums.forEach(sum -> unexplained.set(sum.field));
        sums.stream().filter(test).forEach(sum -> unexplained.clear(sum.field));
        return unexplained.isEmpty();
    }

    private static final class Sum {
        final int field;
        final NumberParser parser;

        private final double total;
        private final double rounding;
        private double sum;
        private double magnitude;
        private double least = Double.POSITIVE_INFINITY;
        private double greatest = Double.NEGATIVE_INFINITY;

        Sum(int field, NumberParser parser, double total, double rounding) {
            this.field = field;
            this.parser = parser;
            this.total = total;
            this.rounding = rounding;
        }

        void add(double value) {
            sum += value;
            magnitude += Math.abs(value);
            least = Math.min(least, value);
            greatest = Math.max(greatest, value);
        }

        boolean isExact() {
            return magnitude > 0 && Math.abs(sum - total) <= rounding + magnitude * ERROR_OF_ADDING;
        }

        boolean isBeyond() {
            return magnitude > 0 && Math.abs(total) >= Math.abs(sum) && (total < least || total > greatest);
        }

        boolean isPlausible() {
            return isExact()
                    || Math.abs(sum - total) <= NEARLY * Math.abs(total)
                    || (least <= total && total <= greatest);
        }
    }
}
