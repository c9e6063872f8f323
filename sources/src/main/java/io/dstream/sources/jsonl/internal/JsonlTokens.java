package io.dstream.sources.jsonl.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.base.ParserBase;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.dstream.Type;
import io.dstream.internal.convert.JsonSyntax;
import io.dstream.internal.text.PlainNumbers;
import io.dstream.internal.text.Utf8Syntax;
import io.dstream.internal.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/** Jackson's parser over one block after another, with the text of each value as UTF-8 and, where it can, in place. */
final class JsonlTokens {
    private static final int MOST_BYTES_PER_CHAR = 3;

    private final CharsetEncoder encoder = StandardCharsets.UTF_8.newEncoder();
    private ByteBuffer unescaped = ByteBuffer.allocate(0);
    private byte[] bytes = {};
    private ParserBase json = open(0);

    // What loadText found. PlainNumbers.SLACK follows it.
    byte[] text = bytes;
    int start;
    int end;

    /**
     * Calls a reader at the opening brace of each row, which must go on to the closing one. Returns the number of sound rows,
     * having left the count of lines and any fault in the block.
     */
    int readRows(JsonlBlock block, int mostRows, IORunnable reader) {
        bytes = block.bytes;
        int rows = 0;
        int rowLine = 0;
        try (ParserBase parser = open(block.length)) {
            json = parser;
            try {
                for (; rows < mostRows && parser.nextToken() != null; rows++) {
                    if (parser.currentToken() != JsonToken.START_OBJECT) {
                        throw JsonlLineException.notAnObject(parser.currentToken());
                    }
                    rowLine = parser.getTokenLineNr();
                    reader.run();
                    if (parser.getTokenLineNr() != rowLine) {
                        throw JsonlLineException.unendedObject();
                    }
                    rowLine = 0;
                }
                block.lineCount = rows < mostRows ? line() - 1 : block.lineCount;
            } catch (JsonProcessingException malformed) {
                blame(block, rowLine, explain(malformed, block.length, rowLine > 0));
            } catch (JsonlLineException fault) {
                blame(block, rowLine, fault);
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return rows;
    }

    private ParserBase open(int length) {
        try {
            return (ParserBase) JsonSyntax.FACTORY.createParser(bytes, 0, length);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private JsonlLineException explain(JsonProcessingException cause, int length, boolean isInRow) {
        int stop = (int) Math.min(length, json.currentLocation().getByteOffset());
        // Jackson has no class of its own for an end that follows a comma.
        boolean isCutOff = cause instanceof JsonEOFException || (stop == length && endsInComma(length));
        if (isInRow && isCutOff) {
            return JsonlLineException.unendedObject();
        }
        if (json.getParsingContext().getNestingDepth() > Type.MAX_DEPTH) {
            return JsonlLineException.tooDeep();
        }
        int lineStart = Math.max(0, Words.lastIndexOf(bytes, 0, Math.max(0, stop - 1), (byte) '\n'));
        return Utf8Syntax.firstInvalid(bytes, lineStart, length) < stop
                ? JsonlLineException.notUtf8()
                : JsonlLineException.malformed(cause);
    }

    private boolean endsInComma(int length) {
        int last = length - 1;
        while (last > 0 && (bytes[last] == ' ' || bytes[last] == '\t')) {
            last--;
        }
        return bytes[last] == ',';
    }

    /** What went wrong on a later line than its row's must not depend on whether that line is in the block. */
    private void blame(JsonlBlock block, int rowLine, JsonlLineException fault) {
        block.lineCount = (rowLine > 0 ? rowLine : line()) - 1;
        block.fault = rowLine > 0 && line() > rowLine ? JsonlLineException.unendedObject() : fault;
    }

    private int line() {
        return json.currentLocation().getLineNr();
    }

    /** Moves to the next value, or to the end of an array. */
    JsonToken next() throws IOException {
        return json.nextToken();
    }

    /** Moves to the next key and returns it, or null at the end of the object. */
    @Nullable
    String nextKey() throws IOException {
        return json.nextFieldName();
    }

    /** Moves to the end of the current value. */
    void skip() throws IOException {
        json.skipChildren();
    }

    int tokenStart() {
        return (int) json.getTokenCharacterOffset() - 1;
    }

    /** Finds the content of the current string, or the JSON of any other value, and moves to its end. */
    void loadText(JsonToken token) throws IOException {
        text = bytes;
        start = tokenStart();
        if (token == JsonToken.VALUE_STRING) {
            end = endOfPlainText(++start);
            if (bytes[end] != '"') {
                unescape();
            }
        } else if (token.isStructStart()) {
            skip();
            end = tokenStart() + 1;
        } else {
            end = start + json.getTextLength();
        }
    }

    /** Bytes beyond ASCII are negative, and the line feed after the block stops the search. */
    private int endOfPlainText(int from) {
        int position = from;
        while (bytes[position] >= ' ' && bytes[position] != '"' && bytes[position] != '\\') {
            position++;
        }
        return position;
    }

    private void unescape() throws IOException {
        CharBuffer chars = CharBuffer.wrap(json.getTextCharacters(), json.getTextOffset(), json.getTextLength());
        int room = chars.length() * MOST_BYTES_PER_CHAR + PlainNumbers.SLACK;
        if (unescaped.capacity() < room) {
            unescaped = ByteBuffer.allocate(room + room / 4);
        }
        if (encoder.reset().encode(chars, unescaped.clear(), true).isError()) {
            throw new JsonlLineException(String.format(
                    Locale.ROOT, ": a string holds \\u%04x, half of a character that was cut in two. Remove it.", (int)
                            chars.get()));
        }
        text = unescaped.array();
        start = 0;
        end = unescaped.position();
    }
}
