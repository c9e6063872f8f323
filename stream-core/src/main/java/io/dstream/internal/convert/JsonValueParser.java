package io.dstream.internal.convert;

import io.dstream.ColumnBuffer;
import io.dstream.ListColumnBuffer;
import io.dstream.RecordColumnBuffer;
import io.dstream.ResourceException;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.JsonTokens;
import io.dstream.internal.text.Words;
import java.nio.charset.StandardCharsets;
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
    private final JsonTokens tokens;
    private final ValueParser leaves;
    private final List<JsonValueParser> children;
    private final byte[][] names;
    private final boolean[] seen;

    /** How many values one of this type takes, even if it is null or empty. */
    private final long cells;

    JsonValueParser(Type type) {
        this(type, new JsonTokens());
    }

    private JsonValueParser(Type type, JsonTokens tokens) {
        this.type = type;
        this.tokens = tokens;
        leaves = new ValueParser(type);
        children = type.kind() == Type.Kind.LIST
                ? List.of(new JsonValueParser(type.element(), tokens))
                : type.fields().stream()
                        .map(field -> new JsonValueParser(field.type(), tokens))
                        .toList();
        names = type.fields().stream()
                .map(field -> field.name().getBytes(StandardCharsets.UTF_8))
                .toArray(byte[][]::new);
        seen = new boolean[names.length];
        cells = type.kind() == Type.Kind.RECORD
                ? children.stream().mapToLong(child -> child.cells).sum()
                : 1;
    }

    /** Tells whether a range is one value of the type, and appends it if there is a buffer. */
    boolean parse(byte[] bytes, int start, int end, @Nullable ColumnBuffer buffer) {
        tokens.begin(bytes, start, end);
        return value(buffer) && tokens.isAtEnd();
    }

    private boolean value(@Nullable ColumnBuffer buffer) {
        if (tokens.skip('[')) {
            return type.kind() == Type.Kind.LIST && list((ListColumnBuffer) buffer);
        }
        if (tokens.skip('{')) {
            return type.kind() == Type.Kind.RECORD && record((RecordColumnBuffer) buffer);
        }
        if (!tokens.readScalar()) {
            return false;
        }
        if (!tokens.isString() && Words.spells(tokens.bytes(), tokens.start(), tokens.end(), "null")) {
            if (buffer != null) {
                buffer.appendNull();
            }
            return true;
        }
        return !type.isNested() && leaf(buffer);
    }

    private boolean leaf(@Nullable ColumnBuffer buffer) {
        if (type.kind() != Type.Kind.STRING) {
            return buffer == null
                    ? leaves.parse(tokens.bytes(), tokens.start(), tokens.end())
                    : leaves.append(tokens.bytes(), tokens.start(), tokens.end(), buffer);
        }
        if (buffer instanceof StringColumnBuffer strings) {
            strings.append(tokens.bytes(), tokens.start(), tokens.end());
        }
        return tokens.isString();
    }

    private boolean list(@Nullable ListColumnBuffer lists) {
        JsonValueParser element = children.get(0);
        for (boolean first = true; !tokens.skip(']'); first = false) {
            if (lists != null && element.cells > 1 && lists.elements().size() * element.cells > MAX_CELLS) {
                throw new ResourceException("With a null for each absent field, text that is read as "
                        + type.withArticle() + " outgrows the heap. Read it as string, or raise the heap (-Xmx).");
            }
            if (!(first || tokens.skip(',')) || !element.value(lists == null ? null : lists.elements())) {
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
        for (int field = -1; !tokens.skip('}'); seen[field] = true) {
            field = field < 0 || tokens.skip(',') ? key(field + 1) : -1;
            if (field < 0 || seen[field] || !children.get(field).value(records == null ? null : records.field(field))) {
                return false;
            }
        }
        if (records != null) {
            for (int field = 0; field < seen.length; field++) {
                if (!seen[field]) {
                    records.field(field).appendNull();
                }
            }
            records.finishRow();
        }
        return true;
    }

    /** Reads a name and its colon, and returns its field or -1. The search starts where the field most likely is. */
    private int key(int likely) {
        if (tokens.readScalar() && tokens.isString() && tokens.skip(':')) {
            for (int tried = 0; tried < names.length; tried++) {
                int field = (likely + tried) % names.length;
                if (Arrays.equals(names[field], 0, names[field].length, tokens.bytes(), tokens.start(), tokens.end())) {
                    return field;
                }
            }
        }
        return -1;
    }
}
