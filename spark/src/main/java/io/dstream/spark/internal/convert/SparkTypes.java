package io.dstream.spark.internal.convert;

import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The Spark type of each of ours, and back. A type that has none is refused by name. */
public final class SparkTypes {
    /** The key in a column's metadata that remembers a type which Spark had to widen. */
    private static final String ORIGINAL_TYPE = "dstream.type";

    static final int UINT64_DIGITS = 20;

    /** Times of day go by their name, since older versions of Spark have no class for them. */
    private static final Pattern TIME_OF_DAY = Pattern.compile("time\\((\\d)\\)");

    private static final int MICRO_DIGITS = 6;

    /** The types without parameters that are the same on both sides. */
    private static final List<Type> EXACT = List.of(
            Type.INT8,
            Type.INT16,
            Type.INT32,
            Type.INT64,
            Type.FLOAT32,
            Type.FLOAT64,
            Type.BOOL,
            Type.BINARY,
            Type.DATE,
            Type.TIMESTAMP,
            Type.INSTANT);

    private SparkTypes() {}

    public static StructType toSpark(Schema schema) {
        return new StructType(schema.fields().stream().map(SparkTypes::toSpark).toArray(StructField[]::new));
    }

    public static StructField toSpark(Field column) {
        DataType type = toSpark(column.type(), column.name());
        MetadataBuilder metadata = new MetadataBuilder();
        if (!fromSpark(type, column.name()).equals(column.type())) {
            metadata.putString(ORIGINAL_TYPE, column.type().toString());
        }
        return new StructField(column.name(), type, true, metadata.build());
    }

    private static DataType toSpark(Type type, String column) {
        boolean hasNanos = type.unit() == TickUnit.NANOS;
        if (hasNanos && type.kind() != Type.Kind.TIME) {
            throw new TypeException(Diagnostic.of("Column " + Messages.quote(column) + " holds " + type
                            + ", but Spark counts microseconds. Convert it to " + type.name() + ", or drop it.")
                    .inColumn(column));
        }
        return switch (type.kind()) {
            case INT8 -> DataTypes.ByteType;
            case INT16, UINT8 -> DataTypes.ShortType;
            case INT32, UINT16 -> DataTypes.IntegerType;
            case INT64, UINT32 -> DataTypes.LongType;
            case UINT64 -> new DecimalType(UINT64_DIGITS, 0);
            case FLOAT32 -> DataTypes.FloatType;
            case FLOAT64 -> DataTypes.DoubleType;
            case BOOL -> DataTypes.BooleanType;
            case STRING -> DataTypes.StringType;
            case BINARY -> DataTypes.BinaryType;
            case DATE -> DataTypes.DateType;
            case TIME -> timeOfDay(type, column);
            case TIMESTAMP -> DataTypes.TimestampNTZType;
            case INSTANT -> DataTypes.TimestampType;
            case DURATION -> DataTypes.createDayTimeIntervalType();
            case DECIMAL -> new DecimalType(type.precision(), type.scale());
            case LIST -> new ArrayType(toSpark(type.element(), column), true);
            case RECORD ->
                new StructType(type.fields().stream()
                        .map(field -> DataTypes.createStructField(field.name(), toSpark(field.type(), column), true))
                        .toArray(StructField[]::new));
        };
    }

    private static DataType timeOfDay(Type type, String column) {
        try {
            return DataType.fromJson(type.unit() == TickUnit.NANOS ? "\"time(9)\"" : "\"time(6)\"");
        } catch (Exception unknown) { // Scala throws checked exceptions without declaring them.
            throw new TypeException(Diagnostic.of("Column " + Messages.quote(column) + " holds " + type
                            + ", for which this version of Spark has no type. Convert it to string, or drop it.")
                    .inColumn(column));
        }
    }

    public static Schema fromSpark(StructType schema) {
        return Schema.of(
                Arrays.stream(schema.fields()).map(SparkTypes::fromSpark).toList());
    }

    private static Field fromSpark(StructField column) {
        Type type = fromSpark(column.dataType(), column.name());
        if (column.metadata().contains(ORIGINAL_TYPE)) {
            Type original = Type.parse(column.metadata().getString(ORIGINAL_TYPE));
            // Metadata may outlive the type that it was about.
            if (fromSpark(toSpark(original, column.name()), column.name()).equals(type)) {
                return new Field(column.name(), original);
            }
        }
        return new Field(column.name(), type);
    }

    private static Type fromSpark(DataType type, String column) {
        if (type instanceof StringType) {
            return Type.STRING;
        }
        if (type instanceof DayTimeIntervalType) {
            return Type.DURATION;
        }
        Matcher time = TIME_OF_DAY.matcher(type.typeName());
        if (time.matches()) {
            return Integer.parseInt(time.group(1)) > MICRO_DIGITS ? Type.TIME.withUnit(TickUnit.NANOS) : Type.TIME;
        }
        if (type instanceof DecimalType decimal) {
            return Type.decimal(decimal.precision(), decimal.scale());
        }
        if (type instanceof ArrayType array) {
            return Type.listOf(fromSpark(array.elementType(), column));
        }
        if (type instanceof StructType struct) {
            return Type.recordOf(Arrays.stream(struct.fields())
                    .map(field -> new Field(field.name(), fromSpark(field.dataType(), column)))
                    .toList());
        }
        return EXACT.stream()
                .filter(ours -> toSpark(ours, column).equals(type))
                .findFirst()
                .orElseThrow(
                        () -> new TypeException(Diagnostic.of("Column " + Messages.quote(column) + " holds Spark's "
                                        + Messages.visible(type.simpleString())
                                        + ", for which dstream has no type. Cast it, or drop it.")
                                .inColumn(column)));
    }

    /** Returns how many of Spark's units make one of a type's. Its times of day always count nanoseconds. */
    static long unitsPerTick(Type type) {
        return type.equals(Type.TIME) ? 1000 : 1;
    }
}
