package io.dstream.sources.jsonl.internal;

import com.fasterxml.jackson.core.JsonToken;
import io.dstream.ColumnBuffer;
import io.dstream.Field;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Deals the values of objects to the buffers of their keys: the columns of the table, or the fields of a record. */
final class JsonObjectConverter {
    private final String[] names;
    private final Map<String, Integer> positions = new HashMap<>();
    private final @Nullable JsonValueConverter[] fillers;

    /** The positions that have a buffer. */
    private final int[] wanted;

    private final long[] lastSeenIn;
    private long objects;

    /** Creates a filler that skips the fields for which there is no buffer, and keys that are no field. */
    JsonObjectConverter(
            List<Field> fields,
            IntFunction<@Nullable ColumnBuffer> buffers,
            String prefix,
            JsonTypes typing,
            JsonValueConverter.Allowance allowance,
            Set<Diagnostic> notices) {
        names = fields.stream().map(Field::name).toArray(String[]::new);
        fillers = new JsonValueConverter[names.length];
        lastSeenIn = new long[names.length];
        for (int position = 0; position < names.length; position++) {
            positions.put(names[position], position);
            ColumnBuffer buffer = buffers.apply(position);
            fillers[position] = buffer == null
                    ? null
                    : new JsonValueConverter(buffer, prefix + names[position], typing, allowance, notices);
        }
        wanted = IntStream.range(0, names.length)
                .filter(position -> fillers[position] != null)
                .toArray();
    }

    /** Appends a value or a null to each buffer, and moves to the end of the current object. */
    void append(JsonlTokens tokens) throws IOException {
        objects++;
        int filled = 0;
        int position = -1;
        for (String key = tokens.nextKey(); key != null; key = tokens.nextKey()) {
            position = position(key, position + 1);
            JsonToken token = tokens.next();
            JsonValueConverter filler = position < 0 ? null : fillers[position];
            if (filler == null) {
                tokens.skip();
            } else if (lastSeenIn[position] == objects) {
                throw JsonlLineException.duplicateKey(key);
            } else {
                lastSeenIn[position] = objects;
                filler.append(token, tokens);
                filled++;
            }
        }
        if (filled < wanted.length) {
            appendMissing();
        }
    }

    /** Keys mostly come in the same order, and as the same string objects, which is the fastest comparison. */
    private int position(String key, int likely) {
        int position = likely < names.length && names[likely].equals(key) ? likely : positions.getOrDefault(key, -1);
        if (position >= 0) {
            names[position] = key;
        }
        return position;
    }

    private void appendMissing() {
        for (int position : wanted) {
            if (lastSeenIn[position] != objects) {
                Objects.requireNonNull(fillers[position]).appendNull();
            }
        }
    }
}
