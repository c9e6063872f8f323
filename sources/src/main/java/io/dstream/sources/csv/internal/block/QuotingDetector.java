package io.dstream.sources.csv.internal.block;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvFormat;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import io.dstream.Remedy;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.RecordScanner;
import io.dstream.sources.internal.io.Remedies;
import io.dstream.spi.Diagnostic;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;

/** Has univocity detect how a line that is no row is quoted, and names the options under which it would be one. */
final class QuotingDetector {
    private static final int LONGEST_LINE = 1 << 12;

    private QuotingDetector() {}

    /** Returns a sentence to follow the error, or nothing. */
    static Diagnostic hint(byte[] bytes, int start, int end, CsvFile file) {
        CsvDialect dialect = file.dialect();
        if (end - start > LONGEST_LINE || dialect.isWhitespace() || dialect.hasEscape() || dialect.quote != '"') {
            return Diagnostic.of();
        }
        CsvParserSettings settings = new CsvParserSettings();
        settings.getFormat().setDelimiter(dialect.separatorText);
        settings.setQuoteDetectionEnabled(true);
        settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.RAISE_ERROR);
        settings.setCommentProcessingEnabled(false);
        settings.setReadInputOnSeparateThread(false);
        settings.setInputBufferSize(2 * LONGEST_LINE);
        settings.setMaxColumns(LONGEST_LINE + 1);
        CsvParser parser = new CsvParser(settings);
        String line = new String(bytes, start, end - start, StandardCharsets.UTF_8);
        try {
            parser.parseAll(new StringReader(line + settings.getFormat().getLineSeparatorString()));
        } catch (TextParsingException noRowEither) {
            return Diagnostic.of();
        }
        CsvFormat detected = parser.getDetectedFormat();
        boolean hasSingleQuotes = detected.getQuote() == '\'';
        boolean hasBackslashes = detected.getQuoteEscape() == '\\';
        int quote = hasSingleQuotes ? '\'' : dialect.quote;
        int escape = hasBackslashes ? '\\' : CsvOptions.NONE;
        if ((!hasSingleQuotes && !hasBackslashes)
                || dialect.separatorText.chars().anyMatch(part -> part == quote || part == escape)) {
            return Diagnostic.of();
        }
        // Univocity accepts more than we do, such as a quote that is never closed.
        RecordScanner scanner = new RecordScanner(dialect.withQuoting(quote, escape));
        scanner.scan(bytes, start, end);
        boolean isRow = scanner.flaw() == RecordScanner.Flaw.NONE
                && scanner.end() == end
                && scanner.fieldCount() == file.width();
        return isRow ? naming(hasSingleQuotes, hasBackslashes) : Diagnostic.of();
    }

    private static Diagnostic naming(boolean hasSingleQuotes, boolean hasBackslashes) {
        return Diagnostic.of(
                "\nThis line would be a row with ",
                hasSingleQuotes ? Remedy.of("quote").with("\"'\"", "'\\''") : "",
                hasSingleQuotes && hasBackslashes ? " and " : "",
                hasBackslashes ? Remedies.ESCAPE.with("'\\'", "'\\\\'") : "",
                ".");
    }
}
