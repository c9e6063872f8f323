package io.dstream.stats.internal.encode;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dstream.ColumnBuffer;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.internal.convert.ValueParser;
import io.dstream.internal.text.Messages;
import io.dstream.stats.internal.json.DocumentValue;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Distinct values of a column, as CSV spells them.
 *
 * @param type the type of the column when it was fitted
 * @param texts the values but null, in order
 * @param hasNull whether null is one more level, the last
 */
public record FittedLevels(Type type, List<String> texts, boolean hasNull) implements Serializable {
    public int size() {
        return texts.size() + (hasNull ? 1 : 0);
    }

    @Nullable
    String text(int place) {
        return place < texts.size() ? texts.get(place) : null;
    }

    /** Appends to a buffer the levels that are values of its type, and returns their places. */
    int[] readInto(ColumnBuffer values) {
        ValueParser parser = new ValueParser(values.type());
        int[] places = new int[size()];
        for (int place = 0; place < texts.size(); place++) {
            places[values.size()] = place;
            byte[] bytes = texts.get(place).getBytes(StandardCharsets.UTF_8);
            if (values.type().equals(Type.STRING)) {
                ((StringColumnBuffer) values).append(bytes, 0, bytes.length);
            } else {
                parser.append(bytes, 0, bytes.length, values);
            }
        }
        if (hasNull) {
            places[values.size()] = texts.size();
            values.appendNull();
        }
        return Arrays.copyOf(places, values.size());
    }

    /** Returns the levels that can be read as numbers. */
    public double[] sortedNumbers() {
        ColumnBuffer values = ColumnBuffer.of(Type.FLOAT64);
        int count = readInto(values).length - (hasNull ? 1 : 0);
        return IntStream.range(0, count)
                .mapToDouble(values.column().asDoubles()::get)
                .sorted()
                .toArray();
    }

    /** Throws unless the values of a column can be compared with these. */
    void check(Field field) {
        Type other = field.type();
        boolean eitherIsText = type.equals(Type.STRING) || other.equals(Type.STRING);
        if (other.isNested() || !(eitherIsText || family(type) == family(other))) {
            throw mismatch(field, type);
        }
    }

    static TypeException mismatch(Field field, Type fitted) {
        return new TypeException(
                Messages.quote(field.name()) + " is " + field.type().withArticle() + ", but its encoder was fitted to "
                        + fitted.withArticle() + ". Convert it first.",
                field);
    }

    /** Returns one kind for all the types whose values can be equal. */
    static Type.Kind family(Type type) {
        if (type.isNumber() || type.isDecimal()) {
            return Type.Kind.FLOAT64;
        }
        return type.equals(Type.DATE) ? Type.Kind.TIMESTAMP : type.kind();
    }

    void write(JsonGenerator json) throws IOException {
        json.writeStringField("type", type.toString());
        json.writeArrayFieldStart("levels");
        for (int place = 0; place < size(); place++) {
            json.writeString(text(place));
        }
        json.writeEndArray();
    }

    public static FittedLevels read(DocumentValue encoder) {
        List<DocumentValue> saved = encoder.get("levels").asList();
        if (saved.isEmpty()) {
            throw encoder.get("levels").invalid("there must be at least one");
        }
        boolean hasNull = saved.get(saved.size() - 1).isNull();
        Type type = readType(encoder);
        List<String> texts = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (DocumentValue level : saved.subList(0, saved.size() - (hasNull ? 1 : 0))) {
            texts.add(readValue(level, type));
            if (!seen.add(level.asText())) {
                throw level.invalid("this level is listed twice");
            }
        }
        return new FittedLevels(type, List.copyOf(texts), hasNull);
    }

    static Type readType(DocumentValue encoder) {
        DocumentValue name = encoder.get("type");
        try {
            Type type = Type.parse(name.asText());
            if (type.isNested()) {
                throw name.invalid("lists and records cannot be encoded");
            }
            return type;
        } catch (PlanException unknown) {
            throw name.invalid(Messages.quote(name.asText()) + " is not a type");
        }
    }

    static String readValue(DocumentValue value, Type type) {
        byte[] bytes = value.asText().getBytes(StandardCharsets.UTF_8);
        if (!type.equals(Type.STRING) && !new ValueParser(type).parse(bytes, 0, bytes.length)) {
            throw value.invalid(Messages.quote(value.asText()) + " is not " + type.withArticle());
        }
        return value.asText();
    }
}
