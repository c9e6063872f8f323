package io.dstream;

import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One component of a record, and how the values of a column become its own without change. Immutable. */
final class Component {
    private static final Map<Class<?>, Type> TYPES = Map.ofEntries(
            Map.entry(Boolean.class, Type.BOOL),
            Map.entry(Byte.class, Type.INT8),
            Map.entry(Short.class, Type.INT16),
            Map.entry(Integer.class, Type.INT32),
            Map.entry(Long.class, Type.INT64),
            Map.entry(BigInteger.class, Type.UINT64),
            Map.entry(Float.class, Type.FLOAT32),
            Map.entry(Double.class, Type.FLOAT64),
            Map.entry(String.class, Type.STRING),
            Map.entry(byte[].class, Type.BINARY),
            Map.entry(LocalDate.class, Type.DATE),
            Map.entry(LocalTime.class, Type.TIME),
            Map.entry(LocalDateTime.class, Type.TIMESTAMP),
            Map.entry(Instant.class, Type.INSTANT),
            Map.entry(Duration.class, Type.DURATION));

    /** Every integer up to this size is a double too. */
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private final RecordComponent declared;
    private final Type type;
    private final Map<String, Object> enumConstants;

    Component(RecordComponent declared) {
        Class<?> javaType = declared.getType();
        Type found = javaType.isEnum()
                ? Type.STRING
                : TYPES.get(MethodType.methodType(javaType).wrap().returnType());
        this.declared = declared;
        if (found == null) {
            throw new PlanException("No column holds " + this + ". Use a primitive or its box, String, an enum,"
                    + " BigInteger, byte[], LocalDate, LocalTime, LocalDateTime, Instant or Duration.");
        }
        this.type = found;
        this.enumConstants = javaType.isEnum()
                ? Arrays.<Object>stream(javaType.getEnumConstants())
                        .collect(Collectors.toMap(constant -> ((Enum<?>) constant).name(), constant -> constant))
                : Map.of();
    }

    /** Returns the column that its values make. */
    Field field() {
        return new Field(declared.getName(), type);
    }

    /** Returns the position of the column that it is read from. */
    int positionIn(Schema schema) {
        int position = schema.position(declared.getName());
        Field field = schema.field(position);
        if (field.type().kind() != type.kind() && !(field.type().isNumber() && type.isNumber())) {
            throw new TypeException(
                    "Column " + Messages.quote(field.name()) + " is "
                            + field.type().withArticle() + ", which " + this + " cannot hold. Convert it first.",
                    field);
        }
        return position;
    }

    boolean holdsNull() {
        return !declared.getType().isPrimitive();
    }

    /** Returns the value of a row that is not null, or null if the component cannot hold it. */
    @Nullable
    Object read(Column column, int row) {
        if (type.isNumber()) {
            return readNumber(column, row);
        }
        Object value = column.getObject(row);
        return declared.getType().isEnum() && value instanceof String name ? enumConstants.get(name) : value;
    }

    private @Nullable Object readNumber(Column column, int row) {
        if (column instanceof DoubleColumn floats) {
            double value = floats.raw(row);
            if (type.isFloat()) {
                return fromDouble(value);
            }
            boolean isWhole = Double.isFinite(value) && value == Math.rint(value);
            return isWhole ? fromInteger(new BigDecimal(value).toBigInteger()) : null;
        }
        long value = ((LongColumn) column).raw(row);
        boolean beyondLong = value < 0 && column.type().kind() == Type.Kind.UINT64;
        return beyondLong ? fromInteger(new BigInteger(Long.toUnsignedString(value))) : fromLong(value);
    }

    private @Nullable Object fromLong(long value) {
        if (type.isFloat()) {
            boolean isSmall = value >= -EXACT_IN_DOUBLE && value <= EXACT_IN_DOUBLE;
            return isSmall ? fromDouble((double) value) : fromInteger(BigInteger.valueOf(value));
        }
        if (!type.holds(value)) {
            return null;
        }
        return switch (type.kind()) {
            case INT8 -> Byte.valueOf((byte) value);
            case INT16 -> Short.valueOf((short) value);
            case INT32 -> Integer.valueOf((int) value);
            case INT64 -> Long.valueOf(value);
            default -> BigInteger.valueOf(value);
        };
    }

    private @Nullable Object fromInteger(BigInteger value) {
        if (type.isFloat()) {
            double nearest = value.doubleValue();
            return new BigDecimal(nearest).toBigInteger().equals(value) ? fromDouble(nearest) : null;
        }
        if (type.kind() == Type.Kind.UINT64) {
            return value;
        }
        return value.bitLength() < Long.SIZE ? fromLong(value.longValue()) : null;
    }

    private @Nullable Object fromDouble(double value) {
        if (type.kind() == Type.Kind.FLOAT64) {
            return value;
        }
        return Double.compare((float) value, value) == 0 ? Float.valueOf((float) value) : null;
    }

    @Override
    public String toString() {
        return "the component " + declared.getType().getSimpleName() + " " + declared.getName() + " of "
                + declared.getDeclaringRecord().getSimpleName();
    }
}
