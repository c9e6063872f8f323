package io.dstream.internal.convert;

import com.fasterxml.jackson.core.JsonToken;
import io.dstream.PlanException;
import io.dstream.StringColumnBuffer;
import io.dstream.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the value at a path of keys and indexes in JSON text, all of which it checks. Not for use by two threads. */
public final class JsonPath {
    private static final Pattern STEP = Pattern.compile("\\.([^.\\[\"*]+)|\\.\"([^\"]*)\"|\\[([0-9]{1,9})]");

    /** A key, or else an index. */
    private record Step(@Nullable String key, int index) {}

    private final Step[] steps;
    private final JsonCells input = new JsonCells();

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
        start = -1;
        if (!read(bytes, from, to)) {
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
        try {
            visit(input.begin(bytes, from, to), 0);
            return input.isAtEnd();
        } catch (JsonCells.Malformed malformed) {
            return false;
        }
    }

    /** Reads to the end of the value that starts at a token, which so many steps have led to. Of a repeated key, the first counts. */
    private void visit(JsonToken token, int depth) {
        if (depth == steps.length) {
            take(token);
        } else if (token == JsonToken.START_OBJECT) {
            for (String key = input.nextKey(); key != null; key = input.nextKey()) {
                if (key.equals(steps[depth].key)) {
                    visit(input.nextValue(), depth + 1);
                    input.skip(token);
                    return;
                }
                input.skip(input.nextValue());
            }
        } else if (token == JsonToken.START_ARRAY) {
            int index = 0;
            for (JsonToken element = input.nextElement(); element != null; element = input.nextElement()) {
                if (index++ == steps[depth].index) {
                    visit(element, depth + 1);
                } else {
                    input.skip(element);
                }
            }
        }
    }

    /** The text stays where it is, since the rest of the cell is only skipped. */
    private void take(JsonToken token) {
        isNested = token.isStructStart();
        if (token != JsonToken.VALUE_NULL) {
            input.loadText(token);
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
            if (isInString || !JsonTokens.isSpace(text[at])) {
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
