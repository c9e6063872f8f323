package io.dstream.sinks.parquet.internal;

import io.dstream.Decimals;
import io.dstream.TickUnit;
import io.dstream.Type;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;

/** Parquet's physical type and annotation for each of our types. Older readers know only the converted type. */
final class LeafTypes {
    private static final int MAX_INT32_PRECISION = 9;

    private LeafTypes() {}

    static void describe(Type type, SchemaElement leaf) {
        leaf.setType(physical(type));
        switch (type.kind()) {
            case INT8 -> integer(leaf, Byte.SIZE, true);
            case INT16 -> integer(leaf, Short.SIZE, true);
            case UINT8 -> integer(leaf, Byte.SIZE, false);
            case UINT16 -> integer(leaf, Short.SIZE, false);
            case UINT32 -> integer(leaf, Integer.SIZE, false);
            case UINT64 -> integer(leaf, Long.SIZE, false);
            case STRING ->
                leaf.setLogicalType(LogicalType.STRING(new StringType())).setConverted_type(ConvertedType.UTF8);
            case DATE -> leaf.setLogicalType(LogicalType.DATE(new DateType())).setConverted_type(ConvertedType.DATE);
            case TIME -> leaf.setLogicalType(LogicalType.TIME(new TimeType(false, unit(type))));
            case TIMESTAMP -> leaf.setLogicalType(LogicalType.TIMESTAMP(new TimestampType(false, unit(type))));
            case INSTANT ->
                leaf.setLogicalType(LogicalType.TIMESTAMP(new TimestampType(true, unit(type))))
                        .setConverted_type(type.unit() == TickUnit.MICROS ? ConvertedType.TIMESTAMP_MICROS : null);
            case DECIMAL -> decimal(leaf, type);
            default -> {}
        }
    }

    private static org.apache.parquet.format.Type physical(Type type) {
        if (type.isHeldAsBytes()) {
            return type.isDecimal()
                    ? org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY
                    : org.apache.parquet.format.Type.BYTE_ARRAY;
        }
        boolean isWide = width(type) == Long.BYTES;
        if (type.isFloat()) {
            return isWide ? org.apache.parquet.format.Type.DOUBLE : org.apache.parquet.format.Type.FLOAT;
        }
        if (type.kind() == Type.Kind.BOOL) {
            return org.apache.parquet.format.Type.BOOLEAN;
        }
        return isWide ? org.apache.parquet.format.Type.INT64 : org.apache.parquet.format.Type.INT32;
    }

    /** Returns the bytes that a number takes in a plain page or as a statistic. */
    static int width(Type type) {
        return switch (type.kind()) {
            case BOOL -> 1;
            case INT8, INT16, INT32, UINT8, UINT16, UINT32, FLOAT32, DATE -> Integer.BYTES;
            case DECIMAL -> type.precision() <= MAX_INT32_PRECISION ? Integer.BYTES : Long.BYTES;
            default -> Long.BYTES;
        };
    }

    private static void integer(SchemaElement leaf, int bits, boolean isSigned) {
        leaf.setLogicalType(LogicalType.INTEGER(new IntType((byte) bits, isSigned)))
                .setConverted_type(ConvertedType.valueOf((isSigned ? "INT_" : "UINT_") + bits));
    }

    private static void decimal(SchemaElement leaf, Type type) {
        leaf.setLogicalType(LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())))
                .setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(type.precision())
                .setScale(type.scale());
        if (type.isHeldAsBytes()) {
            leaf.setType_length(Decimals.WIDE_BYTES);
        }
    }

    private static TimeUnit unit(Type type) {
        return type.unit() == TickUnit.MICROS ? TimeUnit.MICROS(new MicroSeconds()) : TimeUnit.NANOS(new NanoSeconds());
    }
}
