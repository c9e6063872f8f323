package io.dstream.sources.jsonl;

import com.fasterxml.jackson.core.JsonToken;
import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What has been seen at one place in the objects: a column, a field of a record, or the elements of a list. */
final class Shape {
    private static final int MAX_KEYS = 100_000;

    private static final int BOOLS = 1;
    private static final int NUMBERS = 2;
    private static final int STRINGS = 4;
    private static final int ARRAYS = 8;
    private static final int OBJECTS = 16;

    /** The number of keys in the whole tree. */
    private final int[] keyCount;

    private int kinds;
    private int fitting = Spelling.ANY;
    private @Nullable Shape elements;
    private Map<String, Shape> fields = Map.of();

    // A key occurs twice if its shape was last seen in the current object of its parent.
    private int objects;
    private int lastSeenIn;

    private Shape(int[] keyCount) {
        this.keyCount = keyCount;
    }

    static Shape root() {
        return new Shape(new int[1]);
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
            note(token.isNumeric() ? NUMBERS : STRINGS, fitting == 0 ? 0 : typesFitting(token, tokens, spelling));
        }
    }

    private static int typesFitting(JsonToken token, Tokens tokens, Spelling spelling) throws IOException {
        tokens.loadText(token);
        if (token == JsonToken.VALUE_STRING) {
            return spelling.ofString(tokens.text, tokens.start, tokens.end);
        }
        return token == JsonToken.VALUE_NUMBER_INT
                ? spelling.ofInteger(tokens.text, tokens.start, tokens.end)
                : spelling.ofFraction(tokens.text, tokens.start, tokens.end);
    }

    private void note(int newKinds, int types) {
        kinds |= newKinds;
        fitting &= types;
    }

    private Shape elements() {
        if (elements == null) {
            elements = new Shape(keyCount);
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
            field = new Shape(keyCount);
            fields = fields.isEmpty() ? new LinkedHashMap<>() : fields;
            fields.put(key, field);
        }
        return field;
    }

    /** Takes in what was seen in later lines. */
    void merge(Shape later) {
        note(later.kinds, later.fitting);
        if (later.elements != null) {
            elements().merge(later.elements);
        }
        later.fields.forEach((key, field) -> field(key).merge(field));
    }

    /** Returns the keys in order of first appearance. The prefix leads their names in remarks. */
    List<Field> fields(String prefix) {
        List<Field> found = new ArrayList<>();
        fields.forEach((key, field) -> found.add(field.asField(key, prefix + key)));
        return found;
    }

    private Field asField(String name, String path) {
        if (kinds == 0) {
            return new Field(name, Type.STRING, "", true);
        }
        if (fitting != 0) {
            return new Field(name, Spelling.best(fitting));
        }
        if (kinds == ARRAYS) {
            Field element = elements().asField(name, path + "[]");
            return new Field(name, Type.listOf(element.type()), element.remark());
        }
        if (kinds == OBJECTS && !fields.isEmpty()) {
            List<Field> inner = fields(path + ".");
            String remark = inner.stream()
                    .map(Field::remark)
                    .filter(text -> !text.isEmpty())
                    .findFirst()
                    .orElse("");
            return new Field(name, Type.recordOf(inner), remark);
        }
        return new Field(name, Type.STRING, kinds == STRINGS || kinds == OBJECTS ? "" : whyText(path));
    }

    private String whyText(String path) {
        List<String> nouns = List.of("bools", "numbers", "strings", "arrays", "objects");
        String held = IntStream.range(0, nouns.size())
                .filter(bit -> (kinds >> bit & 1) != 0)
                .mapToObj(nouns::get)
                .collect(Collectors.joining(" and "));
        return "Column " + Messages.quote(path) + " is text, because "
                + (kinds == NUMBERS
                        ? "neither int64 nor float64 holds all its numbers without loss"
                        : "it holds " + held)
                + ". To read it otherwise, declare its type with --type.";
    }
}
