package io.dstream.sources.jsonl.internal;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.dstream.internal.convert.JsonSyntax;
import io.dstream.internal.text.Utf8Syntax;
import io.dstream.internal.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Has Jackson say what is wrong with a row that {@link JsonlTokens} has refused. */
final class JsonlDiagnosis {
    private JsonlDiagnosis() {}

    /** Looks only at the row's own line, so that the answer does not depend on where the block ends. */
    static JsonlLineException of(byte[] bytes, int start, int endOfBlock) {
        int end = Words.indexOf(bytes, start, Words.indexOf(bytes, start, endOfBlock, (byte) '\n'), (byte) '\r');
        int invalid = Utf8Syntax.firstInvalid(bytes, start, end);
        try (JsonParser json = JsonSyntax.FACTORY.createParser(bytes, start, invalid - start)) {
            try {
                JsonToken first = json.nextToken();
                if (first != null && first != JsonToken.START_OBJECT) {
                    return JsonlLineException.notAnObject(first);
                }
                json.skipChildren();
            } catch (JsonProcessingException cause) {
                // Jackson has no class of its own for an end that follows a comma.
                boolean isCutOff = cause instanceof JsonEOFException
                        || (start + json.currentLocation().getByteOffset() >= invalid
                                && endsInComma(bytes, start, invalid));
                if (!isCutOff || (bytes[start] != '{' && invalid == end)) {
                    return JsonlLineException.malformed(cause);
                }
                return invalid < end ? JsonlLineException.notUtf8() : JsonlLineException.unendedObject();
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return invalid < end ? JsonlLineException.notUtf8() : new JsonlLineException(": this is not valid JSON.");
    }

    private static boolean endsInComma(byte[] bytes, int start, int end) {
        int last = end - 1;
        while (last > start && (bytes[last] == ' ' || bytes[last] == '\t')) {
            last--;
        }
        return last > start && bytes[last] == ',';
    }
}
