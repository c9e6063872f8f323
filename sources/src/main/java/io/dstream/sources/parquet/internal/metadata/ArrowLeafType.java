package io.dstream.sources.parquet.internal.metadata;

import io.dstream.TickUnit;
import io.dstream.Type;

/**
 * What Arrow's type for a leaf adds, where Parquet has no annotation for it.
 *
 * @param type our type for the values
 * @param form how they are stored
 * @param width the bytes of a stored value, or 0 if Arrow's type adds nothing
 */
public record ArrowLeafType(Type type, LeafStorage.Form form, int width) {
    private static final ArrowLeafType PLAIN = new ArrowLeafType(Type.BINARY, LeafStorage.Form.USUAL, 0);
    private static final int SECOND = 0;
    private static final int MILLISECOND = 1;
    private static final int NANOSECOND = 3;
    private static final int HALF_PRECISION = 0;
    private static final int INT128_BYTES = 16;

    /** Takes the table of a type's parameters, of which the first is its unit, precision or width. */
    static ArrowLeafType of(ArrowTypeId id, FlatBufferTable parameters) {
        return switch (id) {
            case DURATION -> ticks(Type.DURATION, parameters.shortAt(0, MILLISECOND), Long.BYTES);
            case TIMESTAMP ->
                ticks(
                        parameters.length(1) > 0 ? Type.INSTANT : Type.TIMESTAMP,
                        parameters.shortAt(0, SECOND),
                        Long.BYTES);
            case TIME -> {
                int unit = parameters.shortAt(0, MILLISECOND);
                yield ticks(Type.TIME, unit, unit <= MILLISECOND ? Integer.BYTES : Long.BYTES);
            }
            case DATE ->
                parameters.shortAt(0, MILLISECOND) == MILLISECOND
                        ? new ArrowLeafType(Type.DATE, LeafStorage.Form.MILLIS, Long.BYTES)
                        : PLAIN;
            case FLOATING_POINT ->
                parameters.shortAt(0, HALF_PRECISION) == HALF_PRECISION
                        ? new ArrowLeafType(Type.FLOAT32, LeafStorage.Form.FLOAT16, Short.BYTES)
                        : PLAIN;
            case INT ->
                parameters.intAt(0) == INT128_BYTES * Byte.SIZE
                        ? new ArrowLeafType(
                                Type.decimal(Type.MAX_PRECISION, 0),
                                parameters.byteAt(1) == 0 ? LeafStorage.Form.UINT128 : LeafStorage.Form.INT128,
                                INT128_BYTES)
                        : PLAIN;
            default -> PLAIN;
        };
    }

    private static ArrowLeafType ticks(Type type, int unit, int width) {
        return switch (unit) {
            case SECOND -> new ArrowLeafType(type, LeafStorage.Form.SECONDS, width);
            case MILLISECOND -> new ArrowLeafType(type, LeafStorage.Form.MILLIS, width);
            default ->
                new ArrowLeafType(
                        type.withUnit(unit == NANOSECOND ? TickUnit.NANOS : TickUnit.MICROS),
                        LeafStorage.Form.USUAL,
                        width);
        };
    }

    /** Returns how to read a leaf that has no annotation. */
    public LeafStorage refine(LeafStorage bare) {
        if (bare.form() == LeafStorage.Form.INT96) {
            return type.kind() == Type.Kind.INSTANT && bare.type().hasUnit()
                    ? bare.as(Type.INSTANT.withUnit(bare.type().unit()), bare.form())
                    : bare;
        }
        boolean isTime = type.hasUnit() || type.equals(Type.DATE);
        boolean fits = width > 0 && width == bare.width() && (isTime ? bare.isInteger() : bare.isBytes());
        return fits ? bare.as(type, form) : bare;
    }
}
