package io.dstream.sources.jsonl.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.dstream.Remedy;
import io.dstream.internal.text.Messages;
import io.dstream.sources.internal.io.TextErrors;
import io.dstream.spi.Diagnostic;

/** A line is at fault. Only the thread that takes the blocks in order knows its number. */
final class JsonlLineException extends RuntimeException {
    private static final long serialVersionUID = 1;

    static final Remedy MULTILINE = Remedy.of("format", "multiline()").with("json", "");

    /** What follows the file and the line in the message. */
    final Diagnostic problem;

    JsonlLineException(Object... problem) {
        super(null, null, false, false);
        this.problem = Diagnostic.of(problem);
    }

    static JsonlLineException duplicateKey(String key) {
        return new JsonlLineException(
                ": the key " + Messages.quote(key) + " occurs twice in one object. Remove or rename one.");
    }

    static JsonlLineException unendedObject() {
        return new JsonlLineException(
                ": the object does not end on its line, so it is cut off or pretty-printed."
                        + "\nJSON Lines has a whole object on each line. Read pretty-printed JSON with ",
                MULTILINE,
                ".");
    }

    static JsonlLineException cutOff() {
        return new JsonlLineException(": the file ends inside an object or an array, so it is cut off.");
    }

    static JsonlLineException objectTooLong(int limit) {
        return new JsonlLineException(": the object is " + TextErrors.longerThan(limit)
                + "\nIf it only wraps an array of rows, take that out first, as in jq .rows.");
    }

    static JsonlLineException notAnObject(JsonToken token, JsonLayout layout) {
        boolean isArray = token == JsonToken.START_ARRAY;
        if (isArray && layout == JsonLayout.LINES) {
            return new JsonlLineException(
                    ": an array starts here, but JSON Lines has an object on each line.\nRead an array of objects with ",
                    MULTILINE,
                    ".");
        }
        return new JsonlLineException((isArray ? ": an array starts" : ": a bare value stands") + " here, but "
                + (layout == JsonLayout.LINES ? "JSON Lines has an object on each line" : "each row must be an object")
                + ", such as {\"speed\": 12}.");
    }

    static JsonlLineException unexpectedKey(String path) {
        return new JsonlLineException(": the key " + Messages.quote(path) + " is not in the schema.");
    }

    static JsonlLineException notUtf8() {
        return new JsonlLineException(": the text is not valid UTF-8. Save the file in that encoding.");
    }

    static JsonlLineException malformed(JsonProcessingException cause) {
        // The rest names the parser's own options and positions.
        String brief = cause.getOriginalMessage()
                .replaceFirst("(?s)(: enable `|, from `| \\(for \\w+ starting at| \\(not recognized as one).*", "");
        return new JsonlLineException(": this is not valid JSON. " + Messages.visible(brief) + ".");
    }
}
