package io.dstream.testing;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import io.dstream.DataFrame;
import io.dstream.Field;
import io.dstream.FrameBuilder;
import io.dstream.Source;
import io.dstream.internal.convert.ColumnPrinter;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.compare.EqualReport;
import java.io.ByteArrayOutputStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.opentest4j.AssertionFailedError;

/**
 * Assertions about the rows of a table. Each fails with an {@link EqualReport} as its message, and with an expected and an
 * actual value of which an IDE shows the difference.
 */
public final class TableAssertions {
    private static final String SIDES = "The left table is the actual one, and the right is the expected one.";

    private TableAssertions() {}

    /**
     * Asserts that a table prints exactly as the given CSV, with its columns in that order.
     *
     * <p>Nothing is inferred from the text: {@code 3} is not {@code 3.0}, spaces count, an empty field is null, and
     * {@code ""} is the empty string. In a table of one column, an empty line is a null.
     */
    public static void assertRows(Source actual, String expectedCsv) {
        DataFrame texts = printed(actual.memCopy());
        DataFrame expected = parse(expectedCsv);
        EqualReport report =
                EqualReport.of(texts, expected, EqualOptions.defaults().withStrictTypes(true));
        if (!report.equal()) {
            throw new AssertionFailedError(report + "\n" + SIDES, csv(expected), csv(texts));
        }
    }

    /** Asserts that two tables have the same values in the same order. */
    public static void assertSameRows(Source actual, Source expected) {
        assertSameRows(actual, expected, EqualOptions.defaults());
    }

    /** Asserts that two tables are equal under the given options. */
    public static void assertSameRows(Source actual, Source expected, EqualOptions options) {
        EqualReport report = EqualReport.of(actual, expected, options);
        if (!report.equal()) {
            throw MismatchFailure.of(report, SIDES);
        }
    }

    /** Asserts that two tables have the same rows, each as many times, in any order. */
    public static void assertSameRowsInAnyOrder(Source actual, Source expected) {
        assertSameRows(actual, expected, EqualOptions.defaults().withAnyOrder(true));
    }

    /**
     * Asserts that a table has the rows of a golden file, in the same order. Its name gives its format. CSV and
     * JSON Lines are compared by what they say, so that {@code 01067} is not the number 1067.
     *
     * <p>With {@code -Ddstream.golden.update=true}, a file that is missing or does not match is first written anew.
     */
    public static void assertMatchesGolden(Source actual, Path golden) {
        assertMatchesGolden(actual, golden, EqualOptions.defaults());
    }

    /** Asserts that a table equals a golden file under the given options. */
    public static void assertMatchesGolden(Source actual, Path golden, EqualOptions options) {
        new GoldenFile(golden).check(actual, options);
    }

    private static String csv(DataFrame table) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        table.into(CsvSink.to(text, "the table"));
        return text.toString(StandardCharsets.UTF_8);
    }

    private static DataFrame printed(DataFrame frame) {
        FrameBuilder texts = DataFrame.builder();
        for (Field field : frame.schema().fields()) {
            texts.add(field.name(), new ColumnPrinter(field.type()).print(frame.column(field.name())));
        }
        return texts.build();
    }

    /** Our own reader would forgive too much, and would hide its faults by making them on both sides. */
    private static DataFrame parse(String csv) {
        CsvParserSettings literally = new CsvParserSettings();
        literally.getFormat().setLineSeparator("\n");
        literally.setCommentProcessingEnabled(false);
        literally.setNormalizeLineEndingsWithinQuotes(false);
        literally.setSkipEmptyLines(false);
        literally.setEmptyValue("");
        literally.trimValues(false);
        literally.setMaxCharsPerColumn(-1);
        literally.setMaxColumns(csv.length() + 1);
        literally.setReadInputOnSeparateThread(false);
        List<String[]> records = new CsvParser(literally).parseAll(new StringReader(csv));
        if (records.isEmpty() || records.stream().anyMatch(fields -> fields.length != records.get(0).length)) {
            throw new IllegalArgumentException("The expected text needs a header, and as many fields in every row.");
        }
        FrameBuilder texts = DataFrame.builder();
        for (int position = 0; position < records.get(0).length; position++) {
            String[] values = new String[records.size() - 1];
            for (int row = 0; row < values.length; row++) {
                values[row] = records.get(row + 1)[position];
            }
            texts.add(Objects.requireNonNullElse(records.get(0)[position], ""), values);
        }
        return texts.build();
    }
}
