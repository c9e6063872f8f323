package io.dstream.internal.record;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.internal.Inference;
import io.dstream.internal.text.Messages;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One component of a record, or the elements of one that is a list, and how the values of a column become its own without
 * change. Immutable.
 */
final class ComponentMapping {
    private static final Map<Class<?>, Type> TYPES = Map.ofEntries(
            Map.entry(Boolean.class, Type.BOOL),
            Map.entry(Byte.class, Type.INT8),
            Map.entry(Short.class, Type.INT16),
            Map.entry(Integer.class, Type.INT32),
            Map.entry(Long.class, Type.INT64),
            Map.entry(BigInteger.class, Type.UINT64),
            Map.entry(BigDecimal.class, Type.decimal(38, 18)),
            Map.entry(Float.class, Type.FLOAT32),
            Map.entry(Double.class, Type.FLOAT64),
            Map.entry(String.class, Type.STRING),
            Map.entry(UUID.class, Type.STRING),
            Map.entry(byte[].class, Type.BINARY),
            Map.entry(LocalDate.class, Type.DATE),
            Map.entry(LocalTime.class, Type.TIME),
            Map.entry(LocalDateTime.class, Type.TIMESTAMP),
            Map.entry(Instant.class, Type.INSTANT),
            Map.entry(OffsetDateTime.class, Type.INSTANT),
            Map.entry(Duration.class, Type.DURATION));

    /** What joins the words of a name. At either end it is part of the name, as in {@code _id}. */
    private static final Pattern WORD_BREAK = Pattern.compile("(?<=[^-_. ])[-_. ](?=[^-_. ])");

    private final RecordComponent declared;
    private final Class<?> javaType;
    private final Type type;
    private final @Nullable ComponentMapping element;
    private final @Nullable RecordMapping<?> shape;

    /** Describes the values of a Java type that lies some levels of lists and records deep in a component. */
    ComponentMapping(RecordComponent declared, java.lang.reflect.Type generic, int depth) {
        this.declared = declared;
        if (depth > Type.MAX_DEPTH) {
            throw new PlanException("No column holds " + this + ", which is nested more than " + Type.MAX_DEPTH
                    + " deep. A record cannot contain its own class.");
        }
        javaType = generic instanceof Class<?> plain ? plain : Object.class;
        element = generic instanceof ParameterizedType list && list.getRawType().equals(List.class)
                ? new ComponentMapping(declared, list.getActualTypeArguments()[0], depth + 1)
                : null;
        shape = javaType.isRecord() ? new RecordMapping<>(javaType.asSubclass(Record.class), depth + 1) : null;
        type = element != null
                ? Type.listOf(element.type)
                : shape != null ? Type.recordOf(shape.fields()) : plainType();
    }

    private Type plainType() {
        Type found = javaType.isEnum()
                ? Type.STRING
                : TYPES.get(MethodType.methodType(javaType).wrap().returnType());
        if (found == null) {
            throw new PlanException("No column holds " + this + ". Use a primitive or its box, String, an enum,"
                    + " UUID, BigInteger, BigDecimal, byte[], LocalDate, LocalTime, LocalDateTime, Instant,"
                    + " OffsetDateTime, Duration, a record or a List of one of these.");
        }
        return found;
    }

    /** Returns the column that its values make. */
    Field field() {
        return new Field(declared.getName(), type);
    }

    /** Returns the position of the column, or of the field of a record, that it is read from. */
    int positionIn(Schema schema, String noun) {
        String name = declared.getName();
        int exact = schema.findExact(name);
        if (exact >= 0) {
            return exact;
        }
        String letters = withoutWordBreaks(name);
        List<String> matches = schema.names().stream()
                .filter(other -> withoutWordBreaks(other).equalsIgnoreCase(letters))
                .toList();
        if (matches.isEmpty()) {
            throw new PlanException(Messages.unknown(noun, name, schema.names()));
        }
        if (matches.size() > 1) {
            throw new PlanException("More than one " + noun + " fits " + this + ": " + Messages.list(matches)
                    + ". Rename the right one to " + Messages.quote(name) + ".");
        }
        return schema.findExact(matches.get(0));
    }

    private static String withoutWordBreaks(String name) {
        return WORD_BREAK.matcher(name).replaceAll("");
    }

    /** Returns a reader of a column's values. */
    ValueReader readerOf(Field column) {
        ValueReader reader = readerOrNull(column);
        if (reader == null) {
            throw new TypeException(
                    "Column " + Messages.quote(column.name()) + " is "
                            + column.type().withArticle() + ", which " + this + " cannot hold. Convert it first.",
                    column);
        }
        return reader;
    }

    /** Returns null if the component holds no value of a type. */
    private @Nullable ValueReader readerOrNull(Field column) {
        if (Inference.isUntyped(column) && !type.equals(Type.STRING)) {
            // It has only nulls, which are never read.
            return (values, row) -> null;
        }
        Type other = column.type();
        if (isNumeric(type)) {
            return isNumeric(other) ? ValueReaders.ofNumbers(type, other) : null;
        }
        if (javaType == UUID.class && other.kind() == Type.Kind.BINARY) {
            return ValueReaders::uuidOfBytes;
        }
        if (other.kind() != type.kind()) {
            return null;
        }
        if (element != null) {
            ValueReader elements = element.readerOrNull(other.elementField());
            return elements == null ? null : ValueReaders.ofLists(elements);
        }
        return shape != null ? recordReader(shape, Schema.of(other.fields())) : ValueReaders.of(javaType);
    }

    private static @Nullable ValueReader recordReader(RecordMapping<?> shape, Schema fields) {
        int[] positions = shape.positionsIn(fields, "field");
        ValueReader[] readers = new ValueReader[positions.length];
        for (int index = 0; index < readers.length; index++) {
            ValueReader reader = shape.components().get(index).readerOrNull(fields.field(positions[index]));
            if (reader == null) {
                return null;
            }
            readers[index] = reader;
        }
        return ValueReaders.ofRecords(shape, positions, readers);
    }

    private static boolean isNumeric(Type type) {
        return type.isNumber() || type.isDecimal();
    }

    boolean takesNull() {
        return !javaType.isPrimitive();
    }

    /** Returns one of its values as {@link Column#of} takes it. */
    @Nullable
    Object boxed(@Nullable Object value) {
        if (element != null && value instanceof List<?> list) {
            return list.stream().map(element::boxed).toList();
        }
        if (shape != null && value instanceof Record record) {
            Map<String, @Nullable Object> fields = new HashMap<>();
            for (ComponentMapping part : shape.components()) {
                fields.put(part.declared.getName(), shape.get(record, fields.size()));
            }
            return fields;
        }
        if (value instanceof UUID id) {
            return id.toString();
        }
        if (value instanceof OffsetDateTime time) {
            return time.toInstant();
        }
        return value instanceof Enum<?> constant ? constant.name() : value;
    }

    @Override
    public String toString() {
        return "the component " + declared.getType().getSimpleName() + " " + declared.getName() + " of "
                + declared.getDeclaringRecord().getSimpleName();
    }
}
