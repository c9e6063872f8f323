package io.dstream.internal.convert;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.base.ParserBase;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Feeds one cell of valid UTF-8 after another to the same Jackson parser, because making a parser takes longer than
 * parsing a short cell.
 */
final class JsonCells extends InputStream {
    private byte[] cell = {};
    private int next;
    private int limit;
    private long bytesFed;
    private @Nullable ParserBase parser;

    // What loadText found.
    byte[] text = {};
    int start;
    int end;

    /** Returns the parser, before a new cell. It must have read the last one to its end, or been discarded. */
    ParserBase begin(byte[] bytes, int from, int to) throws IOException {
        cell = bytes;
        next = from;
        limit = to;
        if (parser == null) {
            bytesFed = 0;
            parser = (ParserBase) JsonSyntax.FACTORY.createParser(this);
        }
        return parser;
    }

    /** Drops a parser that stopped within a cell. */
    void discardParser() {
        parser = null;
    }

    /** Returns where in the cell's array the current token starts. */
    int tokenStart(ParserBase json) {
        return (int) (json.getTokenCharacterOffset() - 1 - bytesFed + next);
    }

    /** Finds the content of the current string, or the spelling of another scalar, in place unless it has escapes. */
    void loadText(ParserBase json) throws IOException {
        text = cell;
        start = tokenStart(json);
        if (json.currentToken() != JsonToken.VALUE_STRING) {
            end = start + json.getTextLength();
            return;
        }
        end = ++start;
        while (end < limit && cell[end] != '"' && cell[end] != '\\') {
            end++;
        }
        if (end == limit || cell[end] != '"') {
            // The encoder refuses half a surrogate pair, which has no UTF-8.
            ByteBuffer unescaped = StandardCharsets.UTF_8.newEncoder().encode(CharBuffer.wrap(json.getText()));
            text = unescaped.array();
            start = unescaped.arrayOffset();
            end = start + unescaped.limit();
        }
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        int count = Math.min(length, limit - next);
        System.arraycopy(cell, next, into, offset, count);
        next += count;
        bytesFed += count;
        return count == 0 ? -1 : count;
    }

    @Override
    public int read() {
        throw new UnsupportedOperationException("The parser reads in bulk.");
    }
}
