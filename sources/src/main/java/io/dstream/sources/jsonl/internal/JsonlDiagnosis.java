package io.dstream.sources.jsonl.internal;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.dstream.internal.convert.JsonSyntax;
import io.dstream.internal.convert.JsonTokens;
import io.dstream.internal.text.Utf8Syntax;
import io.dstream.internal.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Has Jackson say what is wrong with a row that {@link JsonlTokens} has refused. */
final class JsonlDiagnosis {
    private JsonlDiagnosis() {}

    /** Looks only at the row's own text, so that the answer does not depend on where the block ends. */
    static JsonlLineException of(JsonlBlock block, int start) {
        byte[] bytes = block.bytes;
        int end = block.layout == JsonLayout.LINES
                ? Words.indexOf(bytes, start, Words.indexOf(bytes, start, block.length, (byte) '\n'), (byte) '\r')
                : block.length;
        if (block.layout == JsonLayout.ARRAY && (Words.isDigit(bytes[start]) || bytes[start] == '-')) {
            // Jackson would find fault with the comma after it.
            return JsonlLineException.notAnObject(JsonToken.VALUE_NUMBER_INT, block.layout);
        }
        int invalid = Utf8Syntax.firstInvalid(bytes, start, end);
        try (JsonParser json = JsonSyntax.FACTORY.createParser(bytes, start, invalid - start)) {
            try {
                JsonToken first = json.nextToken();
                if (first != null && first != JsonToken.START_OBJECT) {
                    return JsonlLineException.notAnObject(first, block.layout);
                }
                json.skipChildren();
            } catch (JsonProcessingException cause) {
                boolean isAtEnd = start + json.currentLocation().getByteOffset() >= invalid;
                if (isAtEnd && block.limitExceeded > 0 && end - invalid < Integer.BYTES) {
                    // The block may stop within a word or a character.
                    return block.unended();
                }
                // Jackson has no class of its own for an end that follows a comma.
                boolean isCutOff = cause instanceof JsonEOFException || (isAtEnd && endsInComma(bytes, start, invalid));
                if (!isCutOff || (bytes[start] != '{' && invalid == end)) {
                    return JsonlLineException.malformed(cause);
                }
                return invalid < end ? JsonlLineException.notUtf8() : block.unended();
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return invalid < end ? JsonlLineException.notUtf8() : new JsonlLineException(": this is not valid JSON.");
    }

    private static boolean endsInComma(byte[] bytes, int start, int end) {
        int last = end - 1;
        while (last > start && JsonTokens.isSpace(bytes[last])) {
            last--;
        }
        return last > start && bytes[last] == ',';
    }
}
