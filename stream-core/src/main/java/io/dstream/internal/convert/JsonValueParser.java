package io.dstream.internal.convert;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.base.ParserBase;
import io.dstream.ColumnBuffer;
import io.dstream.Field;
import io.dstream.ListColumnBuffer;
import io.dstream.RecordColumnBuffer;
import io.dstream.ResourceException;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Words;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON as a value of a given type, as {@link JsonValuePrinter} spells it. Fields may come in any order or be absent, but
 * none may be unknown or repeated. Without a buffer it only checks, so that a misfit leaves no half of a value behind.
 */
final class JsonValueParser {
    /** Written out in full, the longest record that the default budget allows has fewer. */
    private static final long MAX_CELLS = Runtime.getRuntime().maxMemory() / 32;

    private final Type type;
    private final JsonCells input;
    private final ValueParser leaves;
    private final List<JsonValueParser> children;
    private final String[] names;
    private final boolean[] seen;

    /** How many values one of this type takes, even if it is null or empty. */
    private final long cells;

    JsonValueParser(Type type) {
        this(type, new JsonCells());
    }

    private JsonValueParser(Type type, JsonCells input) {
        this.type = type;
        this.input = input;
        leaves = new ValueParser(type);
        children = type.kind() == Type.Kind.LIST
                ? List.of(new JsonValueParser(type.element(), input))
                : type.fields().stream()
                        .map(field -> new JsonValueParser(field.type(), input))
                        .toList();
        names = type.fields().stream().map(Field::name).toArray(String[]::new);
        seen = new boolean[names.length];
        cells = type.kind() == Type.Kind.RECORD
                ? children.stream().mapToLong(child -> child.cells).sum()
                : 1;
    }

    /** Tells whether a range is one value of the type, and appends it if there is a buffer. */
    boolean parse(byte[] bytes, int from, int to, @Nullable ColumnBuffer buffer) {
        int start = from;
        int end = to;
        while (start < end && isSpace(bytes[start])) {
            start++;
        }
        while (start < end && isSpace(bytes[end - 1])) {
            end--;
        }
        if (Words.spells(bytes, start, end, "null")) {
            return appendNull(buffer);
        }
        // Most text that is not JSON is known by its first character, which saves an exception.
        return start < end && (bytes[start] == '[' || bytes[start] == '{') && parseNested(bytes, start, end, buffer);
    }

    static boolean isSpace(byte value) {
        return value == ' ' || value == '\n' || value == '\r' || value == '\t';
    }

    private boolean parseNested(byte[] bytes, int start, int end, @Nullable ColumnBuffer buffer) {
        boolean isWhole = false;
        try {
            ParserBase json = input.begin(bytes, start, end);
            isWhole = value(json.nextToken(), json, buffer) && input.tokenStart(json) == end - 1;
            return isWhole;
        } catch (IOException malformed) {
            return false;
        } finally {
            if (!isWhole) {
                input.discardParser();
            }
        }
    }

    private boolean value(JsonToken token, ParserBase json, @Nullable ColumnBuffer buffer) throws IOException {
        return switch (token) {
            case START_ARRAY -> type.kind() == Type.Kind.LIST && list(json, (ListColumnBuffer) buffer);
            case START_OBJECT -> type.kind() == Type.Kind.RECORD && record(json, (RecordColumnBuffer) buffer);
            case VALUE_NULL -> appendNull(buffer);
            default -> !type.isNested() && leaf(json, buffer);
        };
    }

    private static boolean appendNull(@Nullable ColumnBuffer buffer) {
        if (buffer != null) {
            buffer.appendNull();
        }
        return true;
    }

    private boolean leaf(ParserBase json, @Nullable ColumnBuffer buffer) throws IOException {
        input.loadText(json);
        if (type.kind() != Type.Kind.STRING) {
            return buffer == null
                    ? leaves.parse(input.text, input.start, input.end)
                    : leaves.append(input.text, input.start, input.end, buffer);
        }
        if (buffer instanceof StringColumnBuffer strings) {
            strings.append(input.text, input.start, input.end);
        }
        return json.currentToken() == JsonToken.VALUE_STRING;
    }

    private boolean list(ParserBase json, @Nullable ListColumnBuffer lists) throws IOException {
        JsonValueParser element = children.get(0);
        for (JsonToken token = json.nextToken(); token != JsonToken.END_ARRAY; token = json.nextToken()) {
            if (lists != null && element.cells > 1 && lists.elements().size() * element.cells > MAX_CELLS) {
                throw new ResourceException(
                        Diagnostic.of("With a null for each absent field, text that is read as " + type.withArticle()
                                        + " outgrows the heap. Read it as string, or raise the heap (-Xmx).")
                                .as(ResourceException.Kind.OVER_BUDGET));
            }
            if (!element.value(token, json, lists == null ? null : lists.elements())) {
                return false;
            }
        }
        if (lists != null) {
            lists.finishRow();
        }
        return true;
    }

    private boolean record(ParserBase json, @Nullable RecordColumnBuffer records) throws IOException {
        Arrays.fill(seen, false);
        int field = -1;
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            field = position(name, field + 1);
            if (field < 0
                    || seen[field]
                    || !children.get(field)
                            .value(json.nextToken(), json, records == null ? null : records.field(field))) {
                return false;
            }
            seen[field] = true;
        }
        if (records != null) {
            for (int absent = 0; absent < seen.length; absent++) {
                if (!seen[absent]) {
                    records.field(absent).appendNull();
                }
            }
            records.finishRow();
        }
        return true;
    }

    /** Returns the field with a name, or -1. The search starts where the field most likely is. */
    private int position(String name, int likely) {
        for (int tried = 0; tried < names.length; tried++) {
            int field = (likely + tried) % names.length;
            if (names[field].equals(name)) {
                return field;
            }
        }
        return -1;
    }
}
