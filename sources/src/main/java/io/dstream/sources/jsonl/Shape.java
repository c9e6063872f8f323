package io.dstream.sources.jsonl;

import com.fasterxml.jackson.core.JsonToken;
import io.dstream.DatePattern;
import io.dstream.sources.inference.DigitTally;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What has been seen at one place in the objects: a column, a field of a record, or the elements of a list. */
final class Shape {
    private static final int MAX_KEYS = 100_000;

    static final int BOOLS = 1;
    static final int NUMBERS = 2;
    static final int STRINGS = 4;
    static final int ARRAYS = 8;
    static final int OBJECTS = 16;

    /** The number of keys in the whole tree. */
    private final int[] keyCount;

    private final @Nullable DatePattern pattern;
    private final Map<String, DatePattern> patternsOfKeys;

    private int kinds;
    private int fitting = Spelling.ANY;
    private @Nullable DigitTally digits;
    private @Nullable Shape elements;
    private Map<String, Shape> fields = Map.of();

    // A key occurs twice if its shape was last seen in the current object of its parent.
    private int objects;
    private int lastSeenIn;

    private Shape(int[] keyCount, @Nullable DatePattern pattern, Map<String, DatePattern> patternsOfKeys) {
        this.keyCount = keyCount;
        this.pattern = pattern;
        this.patternsOfKeys = patternsOfKeys;
    }

    static Shape root(JsonlOptions options) {
        Map<String, DatePattern> ofColumns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        ofColumns.putAll(options.datePatterns());
        return new Shape(new int[1], options.datePattern(), ofColumns);
    }

    /** Takes in the current object, of whose declared keys only the names matter. */
    void observeObject(Tokens tokens, Spelling spelling, Set<String> declared) throws IOException {
        objects++;
        for (String key = tokens.nextKey(); key != null; key = tokens.nextKey()) {
            Shape field = field(key);
            if (field.lastSeenIn == objects) {
                throw Fault.duplicateKey(key);
            }
            field.lastSeenIn = objects;
            JsonToken token = tokens.next();
            if (token.isStructStart() && declared.contains(key)) {
                tokens.skip();
            } else {
                field.observe(token, tokens, spelling);
            }
        }
    }

    private void observe(JsonToken token, Tokens tokens, Spelling spelling) throws IOException {
        if (token == JsonToken.START_OBJECT) {
            note(OBJECTS, 0);
            observeObject(tokens, spelling, Set.of());
        } else if (token == JsonToken.START_ARRAY) {
            note(ARRAYS, 0);
            for (JsonToken element = tokens.next(); element != JsonToken.END_ARRAY; element = tokens.next()) {
                elements().observe(element, tokens, spelling);
            }
        } else if (token.isBoolean()) {
            note(BOOLS, Spelling.BOOL);
        } else if (token != JsonToken.VALUE_NULL) {
            note(token.isNumeric() ? NUMBERS : STRINGS, fitting == 0 ? 0 : traitsOf(token, tokens, spelling));
        }
    }

    private int traitsOf(JsonToken token, Tokens tokens, Spelling spelling) throws IOException {
        tokens.loadText(token);
        if (token == JsonToken.VALUE_NUMBER_FLOAT) {
            return spelling.ofFraction(tokens.text, tokens.start, tokens.end, digits());
        }
        int traits = token == JsonToken.VALUE_STRING
                ? spelling.ofString(tokens.text, tokens.start, tokens.end)
                : spelling.ofInteger(tokens.text, tokens.start, tokens.end, digits());
        if (token == JsonToken.VALUE_STRING && (traits & Spelling.NUMBER) != 0) {
            digits().addWord();
        }
        return pattern == null
                ? traits
                : traits | spelling.ofPattern(pattern, tokens.text, tokens.start, tokens.end, fitting);
    }

    DigitTally digits() {
        if (digits == null) {
            digits = new DigitTally();
        }
        return digits;
    }

    private void note(int newKinds, int types) {
        kinds |= newKinds;
        fitting &= types;
    }

    Shape elements() {
        if (elements == null) {
            elements = new Shape(keyCount, pattern, Map.of());
        }
        return elements;
    }

    private Shape field(String key) {
        Shape field = fields.get(key);
        if (field == null) {
            if (++keyCount[0] > MAX_KEYS) {
                throw new Fault(": there are more than 100,000 different keys, the limit."
                        + "\nIf the keys of an inner object are data, declare its column as string with --type.");
            }
            field = new Shape(keyCount, patternsOfKeys.containsKey(key) ? patternsOfKeys.get(key) : pattern, Map.of());
            fields = fields.isEmpty() ? new LinkedHashMap<>() : fields;
            fields.put(key, field);
        }
        return field;
    }

    /** Takes in what was seen in later lines. */
    void merge(Shape later) {
        note(later.kinds, later.fitting);
        if (later.digits != null) {
            digits().add(later.digits);
        }
        if (later.elements != null) {
            elements().merge(later.elements);
        }
        later.fields.forEach((key, field) -> field(key).merge(field));
    }

    /** Returns what has been seen under each key, in order of first appearance. */
    Map<String, Shape> fields() {
        return fields;
    }

    int kinds() {
        return kinds;
    }

    /** Returns the {@link Spelling} traits that all its values share. */
    int traits() {
        return fitting;
    }

    @Nullable
    DatePattern pattern() {
        return pattern;
    }
}
