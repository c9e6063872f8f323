package io.dstream.internal.union;

import io.dstream.Field;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.Inference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the type in which the values of two others can share a column. */
public final class CommonType {
    private static final int UINT64_DIGITS = 20;
    private static final List<Type> NARROW_INTEGERS =
            List.of(Type.INT8, Type.UINT8, Type.INT16, Type.UINT16, Type.INT32, Type.UINT32);

    /** An integer type holds all of another if it holds those of these limits that the other does. */
    private static final List<Long> LIMITS = List.of(-1L, 1L << 7, 1L << 8, 1L << 15, 1L << 16, 1L << 31, 1L << 32);

    private CommonType() {}

    /** Returns the first of two columns, in a type for both if they have one. One with no values goes with any. */
    public static Optional<Field> of(Field one, Field other) {
        if (Inference.isUntyped(other)) {
            return Optional.of(one);
        }
        if (Inference.isUntyped(one)) {
            return Optional.of(other.renamed(one.name()));
        }
        return Optional.ofNullable(of(one.type(), other.type()))
                .map(type -> one.type().equals(other.type())
                        ? Inference.of(Inference.mayGetFractions(other) ? other : one)
                                .untyped(false)
                                .field(one.name(), type)
                        : new Field(one.name(), type));
    }

    /** Returns the type, or null if there is none. It may still miss a value, as float64 misses some of int64. */
    public static @Nullable Type of(Type one, Type other) {
        if (one.isNested()) {
            return one.kind() == other.kind() ? ofNested(one, other) : null;
        }
        if (one.equals(other)) {
            return one;
        }
        if (one.isInteger() && other.isInteger()) {
            return ofIntegers(one, other);
        }
        if ((one.isNumber() || one.isDecimal()) && (other.isNumber() || other.isDecimal())) {
            return one.isFloat() || other.isFloat()
                    ? Type.FLOAT64
                    : decimal(Math.max(wholeDigits(one), wholeDigits(other)), Math.max(one.scale(), other.scale()));
        }
        Type clock = one.equals(Type.DATE) ? Type.TIMESTAMP : one;
        boolean isSameClock = clock.kind() == (other.equals(Type.DATE) ? Type.Kind.TIMESTAMP : other.kind());
        return isSameClock ? clock.withUnit(one.unit() == TickUnit.NANOS ? TickUnit.NANOS : other.unit()) : null;
    }

    /** Tells whether a common type is sure to miss no value of one of the types that it was found for. */
    public static boolean holdsAll(Type common, Type own) {
        boolean isNarrow = own.equals(Type.FLOAT32) || NARROW_INTEGERS.contains(own);
        return common.equals(own) || (isNarrow && common.isNumber());
    }

    /** Returns the digits that a decimal or an integer can have before the point. */
    public static int wholeDigits(Type type) {
        if (type.isDecimal()) {
            return type.precision() - type.scale();
        }
        return type.equals(Type.UINT64)
                ? UINT64_DIGITS
                : Long.toString(type.highest()).length();
    }

    /** Returns the decimal with so many digits each side of the point, or as many before it as there is room for. */
    public static Type decimal(int wholeDigits, int scale) {
        return Type.decimal(Math.max(1, Math.min(wholeDigits + scale, Type.MAX_PRECISION)), scale);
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
        if (one.kind() == Type.Kind.LIST) {
            return of(one.elementField(), other.elementField())
                    .map(Type::listOf)
                    .orElse(null);
        }
        Map<String, Field> fields = new LinkedHashMap<>();
        one.fields().forEach(field -> fields.put(field.name(), field));
        for (Field field : other.fields()) {
            Field earlier = fields.get(field.name());
            Optional<Field> common = earlier == null ? Optional.of(field) : of(earlier, field);
            if (common.isEmpty()) {
                return null;
            }
            fields.put(field.name(), common.get());
        }
        return Type.recordOf(List.copyOf(fields.values()));
    }
}
