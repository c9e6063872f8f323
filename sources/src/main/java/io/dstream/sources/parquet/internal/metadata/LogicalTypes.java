package io.dstream.sources.parquet.internal.metadata;

import io.dstream.TickUnit;
import io.dstream.Type;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;

/** Finds our type for a leaf from its physical type and its annotation, new or old. */
public final class LogicalTypes {
    private static final int INT96_BYTES = 12;
    private static final int INTERVAL_BYTES = 12;
    private static final int UUID_BYTES = 16;
    private static final List<Type> SIGNED = List.of(Type.INT8, Type.INT16, Type.INT32, Type.INT64);
    private static final List<Type> UNSIGNED = List.of(Type.UINT8, Type.UINT16, Type.UINT32, Type.UINT64);

    private LogicalTypes() {}

    /** Takes what the footer's metadata makes of the leaf if it has no annotation, and its type if it is INT96. */
    public static LeafStorage storage(SchemaElement leaf, UnaryOperator<LeafStorage> unannotated, Type int96) {
        LeafStorage bare = bare(leaf, int96);
        if (leaf.logicalType != null && leaf.logicalType.isSet()) {
            return logical(bare, leaf.logicalType);
        }
        return leaf.converted_type != null ? converted(bare, leaf) : unannotated.apply(bare);
    }

    private static LeafStorage bare(SchemaElement leaf, Type int96) {
        return switch (leaf.type) {
            case BOOLEAN -> usual(leaf, 0, Type.BOOL);
            case INT32 -> usual(leaf, Integer.BYTES, Type.INT32);
            case INT64 -> usual(leaf, Long.BYTES, Type.INT64);
            case FLOAT -> usual(leaf, Float.BYTES, Type.FLOAT32);
            case DOUBLE -> usual(leaf, Double.BYTES, Type.FLOAT64);
            case INT96 -> new LeafStorage(leaf.type, INT96_BYTES, int96, LeafStorage.Form.INT96);
            case BYTE_ARRAY -> usual(leaf, 0, Type.BINARY);
            case FIXED_LEN_BYTE_ARRAY -> {
                ParquetDecodingException.damageUnless(leaf.type_length > 0, "a column of fixed length has none");
                yield usual(leaf, leaf.type_length, Type.BINARY);
            }
        };
    }

    private static LeafStorage usual(SchemaElement leaf, int width, Type type) {
        return new LeafStorage(leaf.type, width, type, LeafStorage.Form.USUAL);
    }

    private static LeafStorage logical(LeafStorage bare, LogicalType type) {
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
            case UNKNOWN -> bare.as(Type.STRING, LeafStorage.Form.NULL);
            case UUID -> fixed(bare, UUID_BYTES, bare.as(Type.STRING, LeafStorage.Form.GUID));
            case FLOAT16 -> fixed(bare, Short.BYTES, bare.as(Type.FLOAT32, LeafStorage.Form.FLOAT16));
            default -> bare;
        };
    }

    private static LeafStorage converted(LeafStorage bare, SchemaElement leaf) {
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
            case INTERVAL -> fixed(bare, INTERVAL_BYTES, bare.as(Type.DURATION, LeafStorage.Form.INTERVAL));
            default -> bare;
        };
    }

    private static LeafStorage integer(LeafStorage bare, int bits, boolean isSigned) {
        int index = List.of(Byte.SIZE, Short.SIZE, Integer.SIZE, Long.SIZE).indexOf(bits);
        if (index < 0) {
            return bare.refused("an integer of " + bits + " bits");
        }
        return annotate(
                bare, bits == Long.SIZE ? Type.INT64 : Type.INT32, bare.as((isSigned ? SIGNED : UNSIGNED).get(index)));
    }

    private static LeafStorage time(LeafStorage bare, Type type, TimeUnit unit) {
        if (!unit.isSet()) {
            return bare.refused("its unit of time");
        }
        return unit.isSetMILLIS()
                ? millis(bare, type)
                : annotate(
                        bare, Type.INT64, bare.as(type.withUnit(unit.isSetNANOS() ? TickUnit.NANOS : TickUnit.MICROS)));
    }

    private static LeafStorage millis(LeafStorage bare, Type type) {
        return annotate(bare, type.equals(Type.TIME) ? Type.INT32 : Type.INT64, bare.as(type, LeafStorage.Form.MILLIS));
    }

    private static LeafStorage decimal(LeafStorage bare, int precision, int scale) {
        int most = bare.isInteger() ? Type.MAX_LONG_PRECISION : Type.MAX_PRECISION;
        if (precision < 1 || precision > most || scale < 0 || scale > precision) {
            return bare.refused("decimal(" + precision + "," + scale + ")");
        }
        LeafStorage decimal = bare.as(Type.decimal(precision, scale));
        return bare.isInteger() ? decimal : annotate(bare, Type.BINARY, decimal);
    }

    private static LeafStorage fixed(LeafStorage bare, int width, LeafStorage annotated) {
        return bare.width() == width ? annotate(bare, Type.BINARY, annotated) : mismatch(bare, annotated);
    }

    private static LeafStorage annotate(LeafStorage bare, Type needed, LeafStorage annotated) {
        return bare.type().equals(needed) ? annotated : mismatch(bare, annotated);
    }

    private static LeafStorage mismatch(LeafStorage bare, LeafStorage annotated) {
        return bare.refused(annotated.type().withArticle() + " stored as " + bare.physical());
    }
}
