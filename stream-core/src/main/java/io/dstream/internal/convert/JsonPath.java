package io.dstream.internal.convert;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.base.ParserBase;
import io.dstream.PlanException;
import io.dstream.StringColumnBuffer;
import io.dstream.internal.text.Messages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the value at a path of keys and indexes in JSON text, all of which it checks. Not for use by two threads. */
public final class JsonPath {
    private static final Pattern STEP = Pattern.compile("\\.([^.\\[\"*]+)|\\.\"([^\"]*)\"|\\[([0-9]{1,9})]");

    /** What ends an object, an array, a string, a number or a word. */
    private static final String LAST_CHARACTERS = "}]\"0123456789elNyF";

    /** A key, or else an index. */
    private record Step(@Nullable String key, int index) {}

    private final Step[] steps;
    private final JsonCells input = new JsonCells();
    private boolean isFound;

    // The text of the value that was found.
    private byte[] text = {};
    private int start;
    private int end;
    private boolean isNested;

    /** Reads a path such as {@code $.a[0]."b c"}. As in DuckDB, text that does not start with {@code $} is one key. */
    public JsonPath(String path) {
        List<Step> parsed = new ArrayList<>();
        Matcher step = STEP.matcher(path);
        for (int at = 1; path.startsWith("$") && at < path.length(); at = step.end()) {
            if (!step.region(at, path.length()).lookingAt()) {
                throw refusal(path);
            }
            parsed.add(
                    step.group(3) != null
                            ? new Step(null, Integer.parseInt(step.group(3)))
                            : new Step(step.group(step.group(1) != null ? 1 : 2), -1));
        }
        if (!path.startsWith("$")) {
            // Whoever writes a.b or /a/b means a path, and would get only nulls.
            if (!path.matches("[^./\\[]+")) {
                throw refusal(path);
            }
            parsed.add(new Step(path, -1));
        }
        steps = parsed.toArray(Step[]::new);
    }

    private static PlanException refusal(String path) {
        return new PlanException(
                Messages.quote(path) + " is not a JSON path. Write one as '$.items[0].\"unit price\"'.");
    }

    /**
     * Appends the content of a string, the JSON of any other value, or a null if there is no value or it is null. Returns
     * false, and appends nothing, if the range is not JSON.
     */
    public boolean extract(byte[] bytes, int from, int to, StringColumnBuffer out) {
        isFound = false;
        text = bytes;
        start = -1;
        if (!read(bytes, from, to)) {
            input.discardParser();
            return false;
        }
        if (start < 0) {
            out.appendNull();
        } else if (isNested) {
            appendWithoutSpace(out);
        } else {
            out.append(text, start, end);
        }
        return true;
    }

    private boolean read(byte[] bytes, int from, int to) {
        int last = to - 1;
        while (last >= from && JsonValueParser.isSpace(bytes[last])) {
            last--;
        }
        // Most text that is not JSON is known by its last character, which saves an exception.
        if (last < from || LAST_CHARACTERS.indexOf(bytes[last]) < 0) {
            return false;
        }
        // The end of its input closes a parser, and only that ends a bare number.
        boolean endsInBracket = bytes[last] == '}' || bytes[last] == ']';
        try {
            ParserBase json = input.begin(bytes, from, last + 1);
            if (json.nextToken() == null) {
                return false;
            }
            visit(json, 0);
            if (endsInBracket) {
                return json.currentToken().isStructEnd() && input.tokenStart(json) == last;
            }
            input.discardParser();
            return json.nextToken() == null;
        } catch (IOException malformed) {
            return false;
        }
    }

    /** Reads to the end of the current value, which so many steps have led to. Of a repeated key, the first counts. */
    private void visit(ParserBase json, int depth) throws IOException {
        if (depth == steps.length) {
            take(json);
        } else if (json.currentToken() == JsonToken.START_OBJECT) {
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                json.nextToken();
                enterIf(key.equals(steps[depth].key), json, depth);
            }
        } else if (json.currentToken() == JsonToken.START_ARRAY) {
            for (int index = 0; json.nextToken() != JsonToken.END_ARRAY; index++) {
                enterIf(index == steps[depth].index, json, depth);
            }
        }
    }

    private void enterIf(boolean isOnPath, ParserBase json, int depth) throws IOException {
        if (isOnPath && !isFound) {
            visit(json, depth + 1);
            isFound = true;
        } else {
            json.skipChildren();
        }
    }

    private void take(ParserBase json) throws IOException {
        isNested = json.currentToken().isStructStart();
        if (isNested) {
            start = input.tokenStart(json);
            json.skipChildren();
            end = input.tokenStart(json) + 1;
        } else if (json.currentToken() != JsonToken.VALUE_NULL) {
            input.loadText(json);
            text = input.text;
            start = input.start;
            end = input.end;
        }
    }

    private void appendWithoutSpace(StringColumnBuffer out) {
        byte[] target = out.reserve(end - start);
        int position = out.position();
        boolean isInString = false;
        for (int at = start; at < end; at++) {
            if (isInString || !JsonValueParser.isSpace(text[at])) {
                target[position++] = text[at];
            }
            if (text[at] == '\\') {
                target[position++] = text[++at];
            } else {
                isInString ^= text[at] == '"';
            }
        }
        out.finishRow(position);
    }
}
