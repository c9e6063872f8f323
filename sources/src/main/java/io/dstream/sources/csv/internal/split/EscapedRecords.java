package io.dstream.sources.csv.internal.split;

import io.dstream.internal.text.PlainNumbers;
import java.util.Arrays;

/**
 * Spells the fields that have an escape as RFC 4180 would, so that the same converters read all values. That spelling may be
 * longer, so the record is written anew after a copy of its block.
 */
public final class EscapedRecords {
    private final CsvDialect dialect;
    private final CsvCell cell = new CsvCell();
    private byte[] bytes = {};
    private int used;

    public EscapedRecords(CsvDialect dialect) {
        this.dialect = dialect;
    }

    boolean include(byte[] block, RecordScanner record) {
        return hasEscape(block, record.fieldStart(0), record.end());
    }

    private boolean hasEscape(byte[] text, int start, int end) {
        return dialect.nextEscape(text, start, end) < end;
    }

    /** Copies a block, with the line feed that follows it, and leaves room to write it again. */
    void startBlock(byte[] block, int length) {
        used = 0;
        reserve(2 * length);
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
                appendWithoutEscapes(block, cell.start, cell.end);
            } else {
                append(block, start, end);
            }
            bounds[index + field + 1] = used;
        }
        return bytes;
    }

    private void appendWithoutEscapes(byte[] text, int start, int end) {
        appendQuote();
        for (int position = start; position < end; position++) {
            if (text[position] == dialect.escape && dialect.isProtectable(text, position + 1, end)) {
                position++;
            }
            if (text[position] == dialect.quote) {
                appendQuote();
            }
            append(text[position]);
        }
        appendQuote();
    }

    private void appendQuote() {
        if (dialect.quote != CsvOptions.NONE) {
            append((byte) dialect.quote);
        }
    }

    private void append(byte value) {
        reserve(1);
        bytes[used++] = value;
    }

    private void append(byte[] text, int start, int end) {
        reserve(end - start);
        System.arraycopy(text, start, bytes, used, end - start);
        used += end - start;
    }

    private void reserve(int count) {
        int needed = used + count + PlainNumbers.SLACK + 2;
        if (bytes.length < needed) {
            bytes = Arrays.copyOf(bytes, needed + (needed >> 3));
        }
    }
}
