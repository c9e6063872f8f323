package io.dstream.sources.csv.internal.split;

import com.univocity.parsers.csv.CsvFormat;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import io.dstream.internal.text.PlainNumbers;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records of dialects with an escape character, comments or a long separator, and spells their fields as the
 * tuned path would find them, so that both feed the same converters of values.
 *
 * <p>univocity gets one sound record at a time, without padding: on its own it would swallow a file after an unclosed
 * quote, merge rows at mixed line ends and trim control characters.
 */
public final class UnivocityFields {
    // Noncharacters, to switch off what univocity has no setting for.
    private static final char NO_LINE_END = '\uFDD0';
    private static final char NO_QUOTE = '\uFDD1';

    private final CsvDialect dialect;
    private final String quote;
    private final String escape;
    private final CsvParser parser;
    private final CsvCell cell = new CsvCell();
    private byte[] bytes = new byte[PlainNumbers.SLACK + 1];
    private int used;

    private UnivocityFields(CsvDialect dialect, int width) {
        this.dialect = dialect;
        this.quote = Character.toString(dialect.quote == CsvOptions.NONE ? NO_QUOTE : dialect.quote);
        this.escape = dialect.escape == CsvOptions.NONE ? quote : Character.toString(dialect.escape);
        CsvParserSettings settings = new CsvParserSettings();
        CsvFormat format = settings.getFormat();
        format.setDelimiter(dialect.separatorText);
        format.setQuote(quote.charAt(0));
        format.setQuoteEscape(escape.charAt(0));
        format.setCharToEscapeQuoteEscaping(escape.charAt(0));
        format.setLineSeparator(new char[] {NO_LINE_END});
        format.setNormalizedNewline(NO_LINE_END);
        settings.setCommentProcessingEnabled(false);
        settings.trimValues(false);
        settings.setEmptyValue("");
        settings.setNullValue("");
        settings.setMaxCharsPerColumn(-1);
        settings.setMaxColumns(width + 1);
        settings.setReadInputOnSeparateThread(false);
        parser = new CsvParser(settings);
    }

    /** Returns null for a dialect whose fields can be read where they lie. */
    public static @Nullable UnivocityFields ifNeeded(CsvDialect dialect, int width) {
        return dialect.hasPlainFields() ? null : new UnivocityFields(dialect, width);
    }

    /** Starts a block. */
    public void clear() {
        used = 0;
    }

    /** Adds the first fields of a scanned record, puts their {@link FieldTable#bounds}, and returns the text so far. */
    byte[] add(byte[] block, RecordScanner record, int fields, int[] bounds, int index) {
        StringJoiner line = new StringJoiner(dialect.separatorText);
        for (int field = 0; field < fields; field++) {
            cell.moveTo(block, record.fieldStart(field), record.fieldEnd(field), dialect);
            line.add(quote + inQuotes() + quote);
        }
        String[] values = parser.parseLine(line.toString());
        bounds[index] = used++;
        for (int field = 0; field < fields; field++) {
            cell.moveTo(block, record.fieldStart(field), record.fieldEnd(field), dialect);
            String value = values[field];
            boolean needsQuotes = dialect.quote != CsvOptions.NONE && (cell.quoted || !value.isEmpty());
            append(needsQuotes ? quote + value.replace(quote, quote + quote) + quote : value);
            bounds[index + field + 1] = used++;
        }
        used--;
        return bytes;
    }

    /** Returns the cell as it would stand between quotes, where univocity knows escapes of only those two characters. */
    private String inQuotes() {
        String raw = new String(cell.bytes, cell.start, cell.end - cell.start, StandardCharsets.UTF_8);
        if (dialect.escape == CsvOptions.NONE) {
            return cell.quoted ? raw : raw.replace(quote, quote + quote);
        }
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < raw.length(); index++) {
            if (raw.charAt(index) == dialect.escape && index + 1 < raw.length() && isSpecial(raw.charAt(index + 1))) {
                index++;
            }
            char character = raw.charAt(index);
            text.append(character == dialect.escape || character == dialect.quote ? escape : "")
                    .append(character);
        }
        return text.toString();
    }

    private boolean isSpecial(char character) {
        return character == dialect.escape
                || character == dialect.quote
                || character == dialect.comment
                || character == dialect.separatorText.charAt(0)
                || character == '\n'
                || character == '\r';
    }

    private void append(String value) {
        byte[] encoded = value.getBytes(StandardCharsets.UTF_8);
        int needed = used + encoded.length + PlainNumbers.SLACK + 2;
        if (bytes.length < needed) {
            bytes = Arrays.copyOf(bytes, needed + (needed >> 1));
        }
        System.arraycopy(encoded, 0, bytes, used, encoded.length);
        used += encoded.length;
    }
}
