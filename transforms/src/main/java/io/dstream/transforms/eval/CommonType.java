package io.dstream.transforms.eval;

import io.dstream.Field;
import io.dstream.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the type in which the values of two others can share a column. */
public final class CommonType {
    private static final List<Type> NARROW_INTEGERS =
            List.of(Type.INT8, Type.UINT8, Type.INT16, Type.UINT16, Type.INT32, Type.UINT32);

    /** An integer type holds all of another if it holds those of these limits that the other does. */
    private static final List<Long> LIMITS = List.of(-1L, 1L << 7, 1L << 8, 1L << 15, 1L << 16, 1L << 31, 1L << 32);

    private CommonType() {}

    /** Returns the type, or null if there is none. It may still miss a value, as float64 misses some of int64. */
    public static @Nullable Type of(Type one, Type other) {
        if (one.equals(other)) {
            return one;
        }
        if (one.isInteger() && other.isInteger()) {
            return ofIntegers(one, other);
        }
        if (Types.isNumeric(one) && Types.isNumeric(other)) {
            return one.isFloat() || other.isFloat() ? Type.FLOAT64 : DecimalTypes.common(one, other, 0);
        }
        if (!Types.isTime(one)) {
            return one.isNested() && one.kind() == other.kind() ? ofNested(one, other) : null;
        }
        return Types.areComparable(one, other) ? Types.withClock(one).withUnit(Types.finerUnit(one, other)) : null;
    }

    private static Type ofIntegers(Type one, Type other) {
        if (one.equals(Type.UINT64) || other.equals(Type.UINT64)) {
            return (one.equals(Type.UINT64) ? other : one).holds(-1) ? Type.INT64 : Type.UINT64;
        }
        return NARROW_INTEGERS.stream()
                .filter(type -> LIMITS.stream()
                        .allMatch(limit -> type.holds(limit) || !(one.holds(limit) || other.holds(limit))))
                .findFirst()
                .orElse(Type.INT64);
    }

    /** Records share the fields of both, matched by name. */
    private static @Nullable Type ofNested(Type one, Type other) {
        if (Types.isList(one)) {
            Type element = of(one.element(), other.element());
            return element == null ? null : Type.listOf(element);
        }
        Map<String, Field> fields = new LinkedHashMap<>();
        one.fields().forEach(field -> fields.put(field.name(), field));
        for (Field field : other.fields()) {
            Type type = of(fields.getOrDefault(field.name(), field).type(), field.type());
            if (type == null) {
                return null;
            }
            fields.put(field.name(), new Field(field.name(), type));
        }
        return Type.recordOf(List.copyOf(fields.values()));
    }
}
