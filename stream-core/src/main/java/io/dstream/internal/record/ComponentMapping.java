package io.dstream.internal.record;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.RecordColumn;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.TypeException;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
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
            Map.entry(byte[].class, Type.BINARY),
            Map.entry(LocalDate.class, Type.DATE),
            Map.entry(LocalTime.class, Type.TIME),
            Map.entry(LocalDateTime.class, Type.TIMESTAMP),
            Map.entry(Instant.class, Type.INSTANT),
            Map.entry(Duration.class, Type.DURATION));

    private final RecordComponent declared;
    private final Class<?> javaType;
    private final Type type;
    private final ExactNumbers numbers;
    private final Map<String, Object> enumConstants;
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
        numbers = new ExactNumbers(type);
        enumConstants = javaType.isEnum()
                ? Arrays.<Object>stream(javaType.getEnumConstants())
                        .collect(Collectors.toMap(constant -> ((Enum<?>) constant).name(), constant -> constant))
                : Map.of();
    }

    private Type plainType() {
        Type found = javaType.isEnum()
                ? Type.STRING
                : TYPES.get(MethodType.methodType(javaType).wrap().returnType());
        if (found == null) {
            throw new PlanException("No column holds " + this + ". Use a primitive or its box, String, an enum,"
                    + " BigInteger, BigDecimal, byte[], LocalDate, LocalTime, LocalDateTime, Instant, Duration, a record"
                    + " or a List of one of these.");
        }
        return found;
    }

    /** Returns the column that its values make. */
    Field field() {
        return new Field(declared.getName(), type);
    }

    /** Returns the position of the column that it is read from. */
    int positionIn(Schema schema) {
        int position = schema.position(declared.getName());
        Field field = schema.field(position);
        if (!reads(field.type())) {
            throw new TypeException(
                    "Column " + Messages.quote(field.name()) + " is "
                            + field.type().withArticle() + ", which " + this + " cannot hold. Convert it first.",
                    field);
        }
        return position;
    }

    private boolean reads(Type other) {
        if (other.kind() != type.kind()) {
            return isNumeric(type) && isNumeric(other);
        }
        if (shape != null) {
            return shape.components().stream()
                    .allMatch(part -> part.reads(other.fields()
                            .get(other.fieldPosition(part.declared.getName()))
                            .type()));
        }
        return element == null || element.reads(other.element());
    }

    private static boolean isNumeric(Type type) {
        return type.isNumber() || type.isDecimal();
    }

    /** Tells whether what {@link #read} gave for a row is its value. */
    boolean holds(@Nullable Object read, Column column, int row) {
        return read != null || (column.isNull(row) && !javaType.isPrimitive());
    }

    /** Returns the value of a row, or null if the component cannot hold it. */
    @Nullable
    Object read(Column column, int row) {
        if (column.isNull(row)) {
            return null;
        }
        if (isNumeric(type)) {
            return numbers.read(column, row);
        }
        if (element != null) {
            return element.readAll(column.asLists().get(row));
        }
        if (shape != null) {
            return readRecord(shape, column.asRecords(), row);
        }
        Object value = column.getObject(row);
        return javaType.isEnum() && value instanceof String name ? enumConstants.get(name) : value;
    }

    private @Nullable Object readAll(Column elements) {
        List<@Nullable Object> values = new ArrayList<>(elements.size());
        for (int row = 0; row < elements.size(); row++) {
            values.add(read(elements, row));
            if (!holds(values.get(row), elements, row)) {
                return null;
            }
        }
        return values;
    }

    private static @Nullable Object readRecord(RecordMapping<?> shape, RecordColumn records, int row) {
        @Nullable Object[] values = new Object[shape.components().size()];
        for (int index = 0; index < values.length; index++) {
            ComponentMapping part = shape.components().get(index);
            Column field = records.field(part.declared.getName());
            values[index] = part.read(field, row);
            if (!part.holds(values[index], field, row)) {
                return null;
            }
        }
        return shape.create(values);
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
        return value instanceof Enum<?> constant ? constant.name() : value;
    }

    @Override
    public String toString() {
        return "the component " + declared.getType().getSimpleName() + " " + declared.getName() + " of "
                + declared.getDeclaringRecord().getSimpleName();
    }
}
