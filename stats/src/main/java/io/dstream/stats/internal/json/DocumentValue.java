package io.dstream.stats.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.dstream.DataException;
import io.dstream.Place;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A part of a document that was read. Asking it for what it does not hold fails with the file and the place. */
public final class DocumentValue {
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    private final String file;
    private final String place;
    private final @Nullable Object content;

    private DocumentValue(String file, String place, @Nullable Object content) {
        this.file = file;
        this.place = place;
        this.content = content;
    }

    /** Reads the value at whose first token a parser stands. */
    static DocumentValue read(JsonParser json, String file) throws IOException {
        return new DocumentValue(file, "", contentAt(json));
    }

    private static @Nullable Object contentAt(JsonParser json) throws IOException {
        return switch (json.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> fields = new HashMap<>();
                while (json.nextToken() != JsonToken.END_OBJECT) {
                    String name = json.currentName();
                    json.nextToken();
                    fields.put(name, contentAt(json));
                }
                yield fields;
            }
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    items.add(contentAt(json));
                }
                yield items;
            }
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> json.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
            case VALUE_NULL -> null;
            default -> json.getText();
        };
    }

    /** Tells whether this object has a field. */
    public boolean has(String name) {
        return as(Map.class, "an object").containsKey(name);
    }

    /** Returns the number in a field that may be absent. */
    public double doubleOrNaN(String field) {
        return has(field) ? get(field).asDouble() : Double.NaN;
    }

    /** Returns a field of this object. */
    public DocumentValue get(String name) {
        if (!has(name)) {
            throw invalid("the field " + Messages.quote(name) + " is missing");
        }
        return new DocumentValue(
                file,
                place.isEmpty() ? name : place + "." + name,
                as(Map.class, "an object").get(name));
    }

    /** Tells whether this is JSON's null. */
    public boolean isNull() {
        return content == null;
    }

    /** Returns the items of this array. */
    public List<DocumentValue> asList() {
        List<?> items = as(List.class, "an array");
        return new AbstractList<>() {
            @Override
            public DocumentValue get(int index) {
                return new DocumentValue(file, place + "[" + index + "]", items.get(index));
            }

            @Override
            public int size() {
                return items.size();
            }
        };
    }

    /** Returns this text. */
    public String asText() {
        return as(String.class, "text");
    }

    /** Returns the items of this array of texts. */
    public List<String> asTexts() {
        return asList().stream().map(DocumentValue::asText).toList();
    }

    /** Returns this truth value. */
    public boolean asBoolean() {
        return as(Boolean.class, "true or false");
    }

    /** Returns this whole number. */
    public long asLong() {
        return content instanceof Integer small ? small : as(Long.class, "a whole number");
    }

    /** Returns this number, which may be the text {@code NaN}, {@code Infinity} or {@code -Infinity}. */
    public double asDouble() {
        return content instanceof String text && NOT_FINITE.contains(text)
                ? Double.parseDouble(text)
                : as(Number.class, "a number").doubleValue();
    }

    /** Returns the items of this array of numbers. */
    public double[] asDoubles() {
        return asList().stream().mapToDouble(DocumentValue::asDouble).toArray();
    }

    /** Returns the failure of this value, for a reason such as {@code it must be positive}. */
    public DataException invalid(String reason) {
        return new DataException(Diagnostic.of(file + (place.isEmpty() ? "" : ", at " + place) + ": " + reason
                        + ". Mend it, or save it again.")
                .at(Place.of(file)));
    }

    private <T> T as(Class<T> kind, String expected) {
        if (!kind.isInstance(content)) {
            throw invalid("expected " + expected);
        }
        return kind.cast(content);
    }
}
