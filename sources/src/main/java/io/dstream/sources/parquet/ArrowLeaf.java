package io.dstream.sources.parquet;

import io.dstream.TickUnit;
import io.dstream.Type;

/**
 * What Arrow's type for a leaf adds, where Parquet has no annotation for it.
 *
 * @param type our type for the values
 * @param form how they are stored
 * @param width the bytes of a stored value, or 0 if Arrow's type adds nothing
 */
record ArrowLeaf(Type type, Storage.Form form, int width) {
    private static final ArrowLeaf PLAIN = new ArrowLeaf(Type.BINARY, Storage.Form.USUAL, 0);
    private static final int SECOND = 0;
    private static final int MILLISECOND = 1;
    private static final int NANOSECOND = 3;
    private static final int HALF_PRECISION = 0;
    private static final int INT128_BYTES = 16;

    /** Takes the table of a type's parameters, of which the first is its unit, precision or width. */
    static ArrowLeaf of(ArrowTypeId id, FlatTable parameters) {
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
                        ? new ArrowLeaf(Type.DATE, Storage.Form.MILLIS, Long.BYTES)
                        : PLAIN;
            case FLOATING_POINT ->
                parameters.shortAt(0, HALF_PRECISION) == HALF_PRECISION
                        ? new ArrowLeaf(Type.FLOAT32, Storage.Form.FLOAT16, Short.BYTES)
                        : PLAIN;
            case INT ->
                parameters.intAt(0) == INT128_BYTES * Byte.SIZE
                        ? new ArrowLeaf(
                                Type.decimal(Type.MAX_PRECISION, 0),
                                parameters.byteAt(1) == 0 ? Storage.Form.UINT128 : Storage.Form.INT128,
                                INT128_BYTES)
                        : PLAIN;
            default -> PLAIN;
        };
    }

    private static ArrowLeaf ticks(Type type, int unit, int width) {
        return switch (unit) {
            case SECOND -> new ArrowLeaf(type, Storage.Form.SECONDS, width);
            case MILLISECOND -> new ArrowLeaf(type, Storage.Form.MILLIS, width);
            default ->
                new ArrowLeaf(
                        type.withUnit(unit == NANOSECOND ? TickUnit.NANOS : TickUnit.MICROS),
                        Storage.Form.USUAL,
                        width);
        };
    }

    /** Returns how to read a leaf that has no annotation. */
    Storage refine(Storage bare) {
        if (bare.form() == Storage.Form.INT96) {
            return type.kind() == Type.Kind.INSTANT && bare.type().hasUnit()
                    ? bare.as(Type.INSTANT.withUnit(bare.type().unit()), bare.form())
                    : bare;
        }
        boolean isTime = type.hasUnit() || type.equals(Type.DATE);
        boolean fits = width > 0 && width == bare.width() && (isTime ? bare.isInteger() : bare.isBytes());
        return fits ? bare.as(type, form) : bare;
    }
}
