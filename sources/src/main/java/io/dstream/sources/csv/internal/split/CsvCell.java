package io.dstream.sources.csv.internal.split;

import io.dstream.internal.Scratch;
import io.dstream.internal.text.Words;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** One field without its padding and quotes. It is moved from field to field. */
public final class CsvCell {
    public byte[] bytes = {};
    public int start;
    public int end;
    public boolean quoted;

    private byte quote;
    private byte[] copy = {};

    public void moveTo(FieldTable table, int row, int field, CsvDialect dialect) {
        table.select(field);
        moveTo(table.bytes, table.start(row), table.end(row), dialect);
    }

    public void moveTo(byte[] text, int fieldStart, int fieldEnd, CsvDialect dialect) {
        int first = Math.min(fieldStart, fieldEnd);
        int last = fieldEnd;
        while (first < last && dialect.isPadding(text[first])) {
            first++;
        }
        while (first < last && dialect.isPadding(text[last - 1])) {
            last--;
        }
        bytes = text;
        quote = (byte) dialect.quote;
        quoted = last - first >= 2 && text[first] == dialect.quote && text[last - 1] == dialect.quote;
        start = quoted ? first + 1 : first;
        end = quoted ? last - 1 : last;
    }

    public boolean isEmpty() {
        return start == end;
    }

    public boolean hasDoubledQuotes() {
        return quoted && Words.indexOf(bytes, start, end, quote) < end;
    }

    /** Drops spaces that were data, for a type in which they cannot be. */
    public void trim() {
        while (start < end && bytes[start] == ' ') {
            start++;
        }
        while (start < end && bytes[end - 1] == ' ') {
            end--;
        }
    }

    /**
     * Halves doubled quotes where they lie, in an array that has a word to spare. The field cannot be read again, but the block
     * keeps its count of lines.
     */
    public void unescapeInPlace() {
        int from = quoted ? Words.indexOf(bytes, start, end, quote) : end;
        if (from == end) {
            return;
        }
        long pattern = Words.repeat(quote);
        long following = Words.read(bytes, end);
        int quotes = 0;
        for (; from < end - Long.BYTES; from += Long.BYTES) {
            quotes = moveUp(Words.read(bytes, from), from, quotes, pattern);
        }
        quotes = moveUp(Words.readFirst(bytes, from, end - from), from, quotes, pattern);
        Words.write(bytes, end, following);
        Arrays.fill(bytes, end - quotes / 2, end, quote);
        end -= quotes / 2;
    }

    /** Writes the word from a position without every second quote, behind the text before it. Returns the count of quotes. */
    private int moveUp(long word, int position, int quotesBefore, long pattern) {
        int quotes = quotesBefore;
        long kept = word;
        for (long places = Words.allMatches(word, pattern) >>> 7; places != 0; quotes++) {
            long before = Long.lowestOneBit(places) - 1;
            int shift = (quotes & 1) * Byte.SIZE;
            kept = (kept & before) | (kept >>> shift & ~before);
            places = (places & (places - 1)) >>> shift;
        }
        Words.write(bytes, position - (quotesBefore >>> 1), kept);
        return quotes;
    }

    /** Halves doubled quotes in a copy, so that the field can still be reported as it was written. */
    public void unescapeInCopy() {
        if (quoted) {
            copy = Scratch.atLeast(copy, end - start + Long.BYTES);
            System.arraycopy(bytes, start, copy, 0, end - start);
            bytes = copy;
            end -= start;
            start = 0;
            unescapeInPlace();
        }
    }

    public String text() {
        String raw = new String(bytes, start, end - start, StandardCharsets.UTF_8);
        String mark = Character.toString(quote & 0x7F);
        return quoted ? raw.replace(mark + mark, mark) : raw;
    }
}
