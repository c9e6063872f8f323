package io.dstream.sources.csv.internal.block;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvFormat;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import io.dstream.Remedy;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.internal.io.Remedies;
import io.dstream.spi.Diagnostic;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.List;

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
            List<String[]> rows =
                    parser.parseAll(new StringReader(line + settings.getFormat().getLineSeparatorString()));
            boolean isRow = rows.size() == 1 && rows.get(0).length == file.width();
            return isRow ? naming(parser.getDetectedFormat()) : Diagnostic.of();
        } catch (TextParsingException noRowEither) {
            return Diagnostic.of();
        }
    }

    private static Diagnostic naming(CsvFormat detected) {
        boolean hasSingleQuotes = detected.getQuote() == '\'';
        boolean hasBackslashes = detected.getQuoteEscape() == '\\';
        if (!hasSingleQuotes && !hasBackslashes) {
            return Diagnostic.of();
        }
        return Diagnostic.of(
                "\nThis line would be a row with ",
                hasSingleQuotes ? Remedy.of("quote").with("\"'\"", "'\\''") : "",
                hasSingleQuotes && hasBackslashes ? " and " : "",
                hasBackslashes ? Remedies.ESCAPE.with("'\\'", "'\\\\'") : "",
                ".");
    }
}
