package io.dstream.sources.jsonl.internal;

import com.fasterxml.jackson.core.JsonToken;
import io.dstream.internal.convert.DatePattern;
import io.dstream.sources.internal.infer.DigitTally;
import io.dstream.sources.internal.io.Remedies;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What has been seen at one place in the objects: a column, a field of a record, or the elements of a list. */
final class JsonShape {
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
    private int fitting = JsonValueTraits.ANY;
    private @Nullable DigitTally digits;
    private @Nullable JsonShape elements;
    private Map<String, JsonShape> fields = Map.of();

    // A key occurs twice if its shape was last seen in the current object of its parent.
    private int objects;
    private int lastSeenIn;

    private JsonShape(int[] keyCount, @Nullable DatePattern pattern, Map<String, DatePattern> patternsOfKeys) {
        this.keyCount = keyCount;
        this.pattern = pattern;
        this.patternsOfKeys = patternsOfKeys;
    }

    static JsonShape root(JsonlOptions options) {
        Map<String, DatePattern> ofColumns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        ofColumns.putAll(options.columnDatePatterns);
        return new JsonShape(new int[1], options.datePattern, ofColumns);
    }

    /** Takes in the current object, of whose declared keys only the names matter. */
    void observeObject(JsonlTokens tokens, JsonValueTraits valueTraits, Set<String> declared) {
        objects++;
        for (String key = tokens.nextKey(); key != null; key = tokens.nextKey()) {
            JsonShape field = field(key);
            if (field.lastSeenIn == objects) {
                throw JsonlLineException.duplicateKey(key);
            }
            field.lastSeenIn = objects;
            JsonToken token = tokens.nextValue();
            if (token.isStructStart() && declared.contains(key)) {
                tokens.skip(token);
            } else {
                field.observe(token, tokens, valueTraits);
            }
        }
    }

    private void observe(JsonToken token, JsonlTokens tokens, JsonValueTraits valueTraits) {
        if (token == JsonToken.START_OBJECT) {
            note(OBJECTS, 0);
            observeObject(tokens, valueTraits, Set.of());
        } else if (token == JsonToken.START_ARRAY) {
            note(ARRAYS, 0);
            for (JsonToken element = tokens.nextElement(); element != null; element = tokens.nextElement()) {
                elements().observe(element, tokens, valueTraits);
            }
        } else if (token != JsonToken.VALUE_NULL) {
            if (fitting != 0) {
                tokens.loadText(token);
            }
            note(kindOf(token), fitting == 0 ? 0 : traitsOf(token, tokens, valueTraits, digits()));
        }
    }

    private static int kindOf(JsonToken token) {
        if (token.isStructStart()) {
            return token == JsonToken.START_OBJECT ? OBJECTS : ARRAYS;
        }
        return token.isBoolean() ? BOOLS : token.isNumeric() ? NUMBERS : STRINGS;
    }

    private int traitsOf(JsonToken token, JsonlTokens tokens, JsonValueTraits valueTraits, DigitTally tally) {
        if (token.isBoolean()) {
            return JsonValueTraits.BOOL;
        }
        if (token == JsonToken.VALUE_NUMBER_FLOAT) {
            return valueTraits.ofFraction(tokens.text, tokens.start, tokens.end, tally);
        }
        int traits = token == JsonToken.VALUE_STRING
                ? valueTraits.ofString(tokens.text, tokens.start, tokens.end)
                : valueTraits.ofInteger(tokens.text, tokens.start, tokens.end, tally);
        if (token == JsonToken.VALUE_STRING && (traits & JsonValueTraits.NUMBER) != 0) {
            tally.addWord();
        }
        return pattern == null
                ? traits
                : traits | valueTraits.ofPattern(pattern, tokens.text, tokens.start, tokens.end, fitting);
    }

    /** Tells whether no string could change what is made of this place. */
    boolean coversAllStrings() {
        return (kinds & STRINGS) != 0 && fitting == 0;
    }

    /**
     * Tells whether a value that is read from its text, which is loaded, surely leaves the type of this place and its notices as
     * they are. It changes nothing here, so any thread may ask.
     */
    boolean covers(JsonToken token, JsonlTokens tokens, JsonValueTraits valueTraits) {
        if ((kinds & kindOf(token)) == 0) {
            return false;
        }
        if (fitting == 0) {
            // Objects are text only for as long as they are empty.
            return kinds != OBJECTS || tokens.end - tokens.start == "{}".length();
        }
        DigitTally own = new DigitTally();
        int lost = fitting & ~traitsOf(token, tokens, valueTraits, own) & ~JsonValueTraits.AS_PRINTED;
        return lost == 0 && (digits == null || digits.covers(own));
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

    JsonShape elements() {
        if (elements == null) {
            elements = new JsonShape(keyCount, pattern, Map.of());
        }
        return elements;
    }

    private JsonShape field(String key) {
        JsonShape field = fields.get(key);
        if (field == null) {
            if (++keyCount[0] > MAX_KEYS) {
                throw new JsonlLineException(
                        ": there are more than 100,000 different keys, the limit."
                                + "\nIf the keys of an inner object are data, declare its column as string with ",
                        Remedies.TYPE,
                        ".");
            }
            field = new JsonShape(
                    keyCount, patternsOfKeys.containsKey(key) ? patternsOfKeys.get(key) : pattern, Map.of());
            fields = fields.isEmpty() ? new LinkedHashMap<>() : fields;
            fields.put(key, field);
        }
        return field;
    }

    /** Takes in what was seen in later lines. */
    void merge(JsonShape later) {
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
    Map<String, JsonShape> fields() {
        return fields;
    }

    int kinds() {
        return kinds;
    }

    /** Returns the {@link JsonValueTraits} traits that all its values share. */
    int traits() {
        return fitting;
    }

    @Nullable
    DatePattern pattern() {
        return pattern;
    }
}
