package io.dstream.sinks.arrow.internal;

import io.dstream.Decimals;
import io.dstream.TickUnit;
import io.dstream.Type;
import java.util.List;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** Arrow's type for each of ours. */
public final class ArrowTypes {
    private ArrowTypes() {}

    public static Schema of(io.dstream.Schema schema) {
        return new Schema(fields(schema.fields()));
    }

    private static List<Field> fields(List<io.dstream.Field> fields) {
        return fields.stream().map(field -> field(field.name(), field.type())).toList();
    }

    private static Field field(String name, Type type) {
        List<Field> children =
                type.kind() == Type.Kind.LIST ? List.of(field("item", type.element())) : fields(type.fields());
        return new Field(name, FieldType.nullable(of(type)), children);
    }

    private static ArrowType of(Type type) {
        TimeUnit unit = type.unit() == TickUnit.NANOS ? TimeUnit.NANOSECOND : TimeUnit.MICROSECOND;
        return switch (type.kind()) {
            case INT8, INT16, INT32, INT64 -> new ArrowType.Int(width(type) * Byte.SIZE, true);
            case UINT8, UINT16, UINT32, UINT64 -> new ArrowType.Int(width(type) * Byte.SIZE, false);
            case FLOAT32 -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case FLOAT64 -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case BOOL -> ArrowType.Bool.INSTANCE;
            case STRING -> ArrowType.Utf8.INSTANCE;
            case BINARY -> ArrowType.Binary.INSTANCE;
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIME -> new ArrowType.Time(unit, Long.SIZE);
            case TIMESTAMP -> new ArrowType.Timestamp(unit, null);
            case INSTANT -> new ArrowType.Timestamp(unit, "UTC");
            case DURATION -> new ArrowType.Duration(unit);
            case DECIMAL -> new ArrowType.Decimal(type.precision(), type.scale(), width(type) * Byte.SIZE);
            case LIST -> ArrowType.List.INSTANCE;
            case RECORD -> ArrowType.Struct.INSTANCE;
        };
    }

    /** Returns the bytes of a number or a time. */
    static int width(Type type) {
        return switch (type.kind()) {
            case INT8, UINT8 -> Byte.BYTES;
            case INT16, UINT16 -> Short.BYTES;
            case INT32, UINT32, FLOAT32, DATE -> Integer.BYTES;
            case DECIMAL -> Decimals.WIDE_BYTES;
            default -> Long.BYTES;
        };
    }
}
