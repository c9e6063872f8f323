package io.dstream.internal.convert;

import com.fasterxml.jackson.core.JsonToken;
import io.dstream.ColumnBuffer;
import io.dstream.Field;
import io.dstream.ListColumnBuffer;
import io.dstream.RecordColumnBuffer;
import io.dstream.ResourceException;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Words;
import io.dstream.spi.Diagnostic;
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
        while (start < end && JsonTokens.isSpace(bytes[start])) {
            start++;
        }
        while (start < end && JsonTokens.isSpace(bytes[end - 1])) {
            end--;
        }
        if (Words.spells(bytes, start, end, "null")) {
            return appendNull(buffer);
        }
        // Most text that is not JSON is known by its first character, which saves an exception.
        return start < end && (bytes[start] == '[' || bytes[start] == '{') && parseNested(bytes, start, end, buffer);
    }

    private boolean parseNested(byte[] bytes, int start, int end, @Nullable ColumnBuffer buffer) {
        try {
            return value(input.begin(bytes, start, end), buffer) && input.isAtEnd();
        } catch (JsonCells.Malformed malformed) {
            return false;
        }
    }

    private boolean value(JsonToken token, @Nullable ColumnBuffer buffer) {
        return switch (token) {
            case START_ARRAY -> type.kind() == Type.Kind.LIST && list((ListColumnBuffer) buffer);
            case START_OBJECT -> type.kind() == Type.Kind.RECORD && record((RecordColumnBuffer) buffer);
            case VALUE_NULL -> appendNull(buffer);
            default -> !type.isNested() && leaf(token, buffer);
        };
    }

    private static boolean appendNull(@Nullable ColumnBuffer buffer) {
        if (buffer != null) {
            buffer.appendNull();
        }
        return true;
    }

    private boolean leaf(JsonToken token, @Nullable ColumnBuffer buffer) {
        input.loadText(token);
        if (type.kind() != Type.Kind.STRING) {
            return buffer == null
                    ? leaves.parse(input.text, input.start, input.end)
                    : leaves.append(input.text, input.start, input.end, buffer);
        }
        if (buffer instanceof StringColumnBuffer strings) {
            strings.append(input.text, input.start, input.end);
        }
        return token == JsonToken.VALUE_STRING;
    }

    private boolean list(@Nullable ListColumnBuffer lists) {
        JsonValueParser element = children.get(0);
        for (JsonToken token = input.nextElement(); token != null; token = input.nextElement()) {
            if (lists != null && element.cells > 1 && lists.elements().size() * element.cells > MAX_CELLS) {
                throw new ResourceException(
                        Diagnostic.of("With a null for each absent field, text that is read as " + type.withArticle()
                                        + " outgrows the heap. Read it as string, or raise the heap (-Xmx).")
                                .as(ResourceException.Kind.OVER_BUDGET));
            }
            if (!element.value(token, lists == null ? null : lists.elements())) {
                return false;
            }
        }
        if (lists != null) {
            lists.finishRow();
        }
        return true;
    }

    private boolean record(@Nullable RecordColumnBuffer records) {
        Arrays.fill(seen, false);
        int field = -1;
        for (String name = input.nextKey(); name != null; name = input.nextKey()) {
            field = position(name, field + 1);
            if (field < 0
                    || seen[field]
                    || !children.get(field).value(input.nextValue(), records == null ? null : records.field(field))) {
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
