package io.dstream.sources.parquet;

import io.dstream.TickUnit;
import io.dstream.Type;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;

/** Finds our type for a leaf from its physical type and its annotation, new or old. */
final class Annotations {
    private static final int INT96_BYTES = 12;
    private static final int INTERVAL_BYTES = 12;
    private static final int UUID_BYTES = 16;
    private static final List<Type> SIGNED = List.of(Type.INT8, Type.INT16, Type.INT32, Type.INT64);
    private static final List<Type> UNSIGNED = List.of(Type.UINT8, Type.UINT16, Type.UINT32, Type.UINT64);

    private Annotations() {}

    /** Takes what the footer's metadata makes of the leaf if it has no annotation, and its type if it is INT96. */
    static Storage storage(SchemaElement leaf, UnaryOperator<Storage> unannotated, Type int96) {
        Storage bare = bare(leaf, int96);
        if (leaf.logicalType != null && leaf.logicalType.isSet()) {
            return logical(bare, leaf.logicalType);
        }
        return leaf.converted_type != null ? converted(bare, leaf) : unannotated.apply(bare);
    }

    private static Storage bare(SchemaElement leaf, Type int96) {
        return switch (leaf.type) {
            case BOOLEAN -> usual(leaf, 0, Type.BOOL);
            case INT32 -> usual(leaf, Integer.BYTES, Type.INT32);
            case INT64 -> usual(leaf, Long.BYTES, Type.INT64);
            case FLOAT -> usual(leaf, Float.BYTES, Type.FLOAT32);
            case DOUBLE -> usual(leaf, Double.BYTES, Type.FLOAT64);
            case INT96 -> new Storage(leaf.type, INT96_BYTES, int96, Storage.Form.INT96);
            case BYTE_ARRAY -> usual(leaf, 0, Type.BINARY);
            case FIXED_LEN_BYTE_ARRAY -> {
                Fault.damageUnless(leaf.type_length > 0, "a column of fixed length has none");
                yield usual(leaf, leaf.type_length, Type.BINARY);
            }
        };
    }

    private static Storage usual(SchemaElement leaf, int width, Type type) {
        return new Storage(leaf.type, width, type, Storage.Form.USUAL);
    }

    private static Storage logical(Storage bare, LogicalType type) {
        return switch (type.getSetField()) {
            case STRING, ENUM, JSON -> annotate(bare, Type.BINARY, bare.as(Type.STRING));
            case DECIMAL -> decimal(bare, type.getDECIMAL().precision, type.getDECIMAL().scale);
            case DATE -> annotate(bare, Type.INT32, bare.as(Type.DATE));
            case TIME -> time(bare, Type.TIME, type.getTIME().unit);
            case TIMESTAMP ->
                time(
                        bare,
                        type.getTIMESTAMP().isAdjustedToUTC ? Type.INSTANT : Type.TIMESTAMP,
                        type.getTIMESTAMP().unit);
            case INTEGER -> integer(bare, type.getINTEGER().bitWidth, type.getINTEGER().isSigned);
            case UNKNOWN -> bare.as(Type.STRING, Storage.Form.NULL);
            case UUID -> fixed(bare, UUID_BYTES, bare.as(Type.STRING, Storage.Form.GUID));
            case FLOAT16 -> fixed(bare, Short.BYTES, bare.as(Type.FLOAT32, Storage.Form.FLOAT16));
            default -> bare;
        };
    }

    private static Storage converted(Storage bare, SchemaElement leaf) {
        return switch (leaf.converted_type) {
            case UTF8, ENUM, JSON -> annotate(bare, Type.BINARY, bare.as(Type.STRING));
            case DECIMAL -> decimal(bare, leaf.precision, leaf.scale);
            case DATE -> annotate(bare, Type.INT32, bare.as(Type.DATE));
            case TIME_MILLIS -> millis(bare, Type.TIME);
            case TIME_MICROS -> annotate(bare, Type.INT64, bare.as(Type.TIME));
            case TIMESTAMP_MILLIS -> millis(bare, Type.INSTANT);
            case TIMESTAMP_MICROS -> annotate(bare, Type.INT64, bare.as(Type.INSTANT));
            case INT_8 -> integer(bare, Byte.SIZE, true);
            case INT_16 -> integer(bare, Short.SIZE, true);
            case UINT_8 -> integer(bare, Byte.SIZE, false);
            case UINT_16 -> integer(bare, Short.SIZE, false);
            case UINT_32 -> integer(bare, Integer.SIZE, false);
            case UINT_64 -> integer(bare, Long.SIZE, false);
            case INTERVAL -> fixed(bare, INTERVAL_BYTES, bare.as(Type.DURATION, Storage.Form.INTERVAL));
            default -> bare;
        };
    }

    private static Storage integer(Storage bare, int bits, boolean isSigned) {
        int index = List.of(Byte.SIZE, Short.SIZE, Integer.SIZE, Long.SIZE).indexOf(bits);
        if (index < 0) {
            return bare.refused("an integer of " + bits + " bits");
        }
        return annotate(
                bare, bits == Long.SIZE ? Type.INT64 : Type.INT32, bare.as((isSigned ? SIGNED : UNSIGNED).get(index)));
    }

    private static Storage time(Storage bare, Type type, TimeUnit unit) {
        if (!unit.isSet()) {
            return bare.refused("its unit of time");
        }
        return unit.isSetMILLIS()
                ? millis(bare, type)
                : annotate(
                        bare, Type.INT64, bare.as(type.withUnit(unit.isSetNANOS() ? TickUnit.NANOS : TickUnit.MICROS)));
    }

    private static Storage millis(Storage bare, Type type) {
        return annotate(bare, type.equals(Type.TIME) ? Type.INT32 : Type.INT64, bare.as(type, Storage.Form.MILLIS));
    }

    private static Storage decimal(Storage bare, int precision, int scale) {
        int most = bare.isInteger() ? Type.MAX_LONG_PRECISION : Type.MAX_PRECISION;
        if (precision < 1 || precision > most || scale < 0 || scale > precision) {
            return bare.refused("decimal(" + precision + "," + scale + ")");
        }
        Storage decimal = bare.as(Type.decimal(precision, scale));
        return bare.isInteger() ? decimal : annotate(bare, Type.BINARY, decimal);
    }

    private static Storage fixed(Storage bare, int width, Storage annotated) {
        return bare.width() == width ? annotate(bare, Type.BINARY, annotated) : mismatch(bare, annotated);
    }

    private static Storage annotate(Storage bare, Type needed, Storage annotated) {
        return bare.type().equals(needed) ? annotated : mismatch(bare, annotated);
    }

    private static Storage mismatch(Storage bare, Storage annotated) {
        return bare.refused(annotated.type().withArticle() + " stored as " + bare.physical());
    }
}
