package io.dstream.sources.jsonl.internal;

import com.fasterxml.jackson.core.JsonToken;
import io.dstream.ColumnBuffer;
import io.dstream.Field;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Deals the values of objects to the buffers of their keys: the columns of the table, or the fields of a record. */
final class JsonObjectConverter {
    private static final int NO_FIELD = -1;
    private static final int END = -2;

    // The points of an object: before its first key, after a key that is no field, and after each field.
    private static final int FIRST = 0;
    private static final int AFTER_FIELD = 2;

    private final ExpectedKey[] expectedKeys;
    private final String[] names;
    private final Map<String, Integer> positions = new HashMap<>();
    private final @Nullable JsonValueConverter[] converters;

    /** The positions that have a buffer. */
    private final int[] wanted;

    private final long[] lastSeenIn;
    private final boolean isGuess;
    private final String prefix;
    private final JsonConversion conversion;
    private long objects;

    /**
     * Creates a converter that skips the fields for which there is no buffer, and keys that are no field.
     *
     * @param guessed what has been seen under the keys, if the fields are a guess from that
     */
    JsonObjectConverter(
            List<Field> fields,
            IntFunction<@Nullable ColumnBuffer> buffers,
            String prefix,
            @Nullable Map<String, JsonShape> guessed,
            JsonConversion conversion) {
        this.isGuess = guessed != null;
        this.conversion = conversion;
        this.prefix = prefix;
        names = fields.stream().map(Field::name).toArray(String[]::new);
        converters = new JsonValueConverter[names.length];
        lastSeenIn = new long[names.length];
        expectedKeys = new ExpectedKey[names.length + AFTER_FIELD];
        Arrays.setAll(expectedKeys, point -> new ExpectedKey());
        for (int position = 0; position < names.length; position++) {
            positions.put(names[position], position);
            ColumnBuffer buffer = buffers.apply(position);
            converters[position] = buffer == null
                    ? null
                    : new JsonValueConverter(
                            buffer,
                            prefix + names[position],
                            guessed == null ? null : guessed.get(names[position]),
                            conversion);
        }
        wanted = IntStream.range(0, names.length)
                .filter(position -> converters[position] != null)
                .toArray();
    }

    /** Appends a value or a null to each buffer, and moves to the end of the current object. */
    void append(JsonlTokens tokens) {
        objects++;
        int filled = 0;
        for (int point = FIRST; ; ) {
            ExpectedKey expected = expectedKeys[point];
            int position = tokens.takes(expected) ? expected.field : nextField(tokens, expected);
            if (position == END) {
                break;
            }
            point = position + AFTER_FIELD;
            JsonToken token = tokens.nextValue();
            if (position == NO_FIELD) {
                conversion.hasDoubt |= isGuess;
                tokens.skip(token);
                continue;
            }
            if (lastSeenIn[position] == objects) {
                throw JsonlLineException.duplicateKey(names[position]);
            }
            lastSeenIn[position] = objects;
            JsonValueConverter converter = converters[position];
            if (converter == null) {
                tokens.skip(token);
            } else {
                converter.append(token, tokens);
                filled++;
            }
        }
        if (filled < wanted.length) {
            appendMissing();
        }
    }

    private int nextField(JsonlTokens tokens, ExpectedKey expected) {
        int from = tokens.position();
        String key = tokens.nextKey();
        if (key == null) {
            return END;
        }
        int position = positions.getOrDefault(key, NO_FIELD);
        if (position == NO_FIELD && conversion.types.refusesOtherKeys) {
            throw JsonlLineException.unexpectedKey(prefix + key);
        }
        tokens.teach(expected, position, from);
        return position;
    }

    private void appendMissing() {
        for (int position : wanted) {
            if (lastSeenIn[position] != objects) {
                Objects.requireNonNull(converters[position]).appendNull();
            }
        }
    }
}
