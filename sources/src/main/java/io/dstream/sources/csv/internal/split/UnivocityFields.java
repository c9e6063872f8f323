package io.dstream.sources.csv.internal.split;

import com.univocity.parsers.csv.CsvFormat;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import io.dstream.internal.text.PlainNumbers;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads the fields that have an escape, and spells them as RFC 4180 would, so that the same converters read all values. That
 * spelling may be longer, so the record is written anew after a copy of its block.
 *
 * <p>univocity gets one sound field at a time, without padding: on its own it would swallow a file after an unclosed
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
    private byte[] bytes = {};
    private int used;

    private UnivocityFields(CsvDialect dialect) {
        this.dialect = dialect;
        this.quote = Character.toString(dialect.quote == CsvOptions.NONE ? NO_QUOTE : dialect.quote);
        this.escape = Character.toString(dialect.escape);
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
        settings.setMaxColumns(2);
        settings.setReadInputOnSeparateThread(false);
        parser = new CsvParser(settings);
    }

    /** Returns null for a dialect that has no escapes. */
    public static @Nullable UnivocityFields ifNeeded(CsvDialect dialect) {
        return dialect.hasEscape() ? new UnivocityFields(dialect) : null;
    }

    boolean isNeededFor(byte[] block, RecordScanner record) {
        return hasEscape(block, record.fieldStart(0), record.end());
    }

    private boolean hasEscape(byte[] text, int start, int end) {
        return dialect.nextEscape(text, start, end) < end;
    }

    /** Copies a block, with the line feed that follows it. */
    void startBlock(byte[] block, int length) {
        used = 0;
        append(block, 0, length + 1);
    }

    /** Adds the first fields of a scanned record, puts their {@link FieldTable#bounds}, and returns the text so far. */
    byte[] add(byte[] block, RecordScanner record, int fields, int[] bounds, int index) {
        bounds[index] = used;
        for (int field = 0; field < fields; field++) {
            used += dialect.separatorLength;
            int start = record.fieldStart(field);
            int end = record.fieldEnd(field);
            if (hasEscape(block, start, end)) {
                cell.moveTo(block, start, end, dialect);
                byte[] spelling = withoutEscapes().getBytes(StandardCharsets.UTF_8);
                append(spelling, 0, spelling.length);
            } else {
                append(block, start, end);
            }
            bounds[index + field + 1] = used;
        }
        return bytes;
    }

    private String withoutEscapes() {
        String value = parser.parseLine(quote + inQuotes() + quote)[0];
        return dialect.quote == CsvOptions.NONE ? value : quote + value.replace(quote, quote + quote) + quote;
    }

    /** Returns the cell as it would stand between quotes, where univocity knows escapes of only those two characters. */
    private String inQuotes() {
        String raw = new String(cell.bytes, cell.start, cell.end - cell.start, StandardCharsets.UTF_8);
        StringBuilder text = new StringBuilder(raw.length() + 1);
        for (int index = 0; index < raw.length(); index++) {
            if (raw.charAt(index) == dialect.escape
                    && index + 1 < raw.length()
                    && dialect.isProtectable(raw.charAt(index + 1))) {
                index++;
            }
            char character = raw.charAt(index);
            if (character == dialect.escape || character == dialect.quote) {
                text.append(escape);
            }
            text.append(character);
        }
        return text.toString();
    }

    private void append(byte[] text, int start, int end) {
        int needed = used + end - start + PlainNumbers.SLACK + 2;
        if (bytes.length < needed) {
            bytes = Arrays.copyOf(bytes, needed + (needed >> 1));
        }
        System.arraycopy(text, start, bytes, used, end - start);
        used += end - start;
    }
}
