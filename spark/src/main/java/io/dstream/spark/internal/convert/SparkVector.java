package io.dstream.spark.internal.convert;

import io.dstream.Column;
import io.dstream.Decimals;
import io.dstream.DoubleColumn;
import io.dstream.ListColumn;
import io.dstream.LongColumn;
import io.dstream.StringColumn;
import io.dstream.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A column as Spark reads one, without a copy. It is valid as long as the column is. */
final class SparkVector extends ColumnVector {
    private final Column column;
    private final long unitsPerTick;
    private final SparkVector[] children;

    /** Counted once, because Spark asks again for each list that it copies. Negative until then. */
    private int nulls = -1;

    SparkVector(Column column, DataType type) {
        super(type);
        this.column = column;
        this.unitsPerTick = SparkTypes.unitsPerTick(column.type());
        if (type instanceof ArrayType array) {
            children = new SparkVector[] {new SparkVector(column.asLists().elements(), array.elementType())};
        } else if (type instanceof StructType struct) {
            children = new SparkVector[struct.size()];
            Arrays.setAll(
                    children, at -> new SparkVector(column.asRecords().field(at), struct.fields()[at].dataType()));
        } else {
            children = new SparkVector[0];
        }
    }

    @Override
    public boolean hasNull() {
        return numNulls() > 0;
    }

    @Override
    public int numNulls() {
        if (nulls < 0) {
            nulls = column.mayHaveNulls()
                    ? (int) IntStream.range(0, column.size())
                            .filter(column::isNull)
                            .count()
                    : 0;
        }
        return nulls;
    }

    @Override
    public boolean isNullAt(int row) {
        return column.isNull(row);
    }

    @Override
    public boolean getBoolean(int row) {
        return getLong(row) != 0;
    }

    @Override
    public byte getByte(int row) {
        return (byte) getLong(row);
    }

    @Override
    public short getShort(int row) {
        return (short) getLong(row);
    }

    @Override
    public int getInt(int row) {
        return (int) getLong(row);
    }

    @Override
    public long getLong(int row) {
        return ((LongColumn) column).raw(row) * unitsPerTick;
    }

    @Override
    public float getFloat(int row) {
        return (float) getDouble(row);
    }

    @Override
    public double getDouble(int row) {
        return ((DoubleColumn) column).raw(row);
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        if (isNullAt(row)) {
            return null;
        }
        if (precision <= Type.MAX_LONG_PRECISION) {
            return Decimal.createUnsafe(getLong(row), precision, scale);
        }
        BigDecimal value = column.type().isDecimal()
                ? Decimals.get(column, row)
                : new BigDecimal(Long.toUnsignedString(getLong(row)));
        return Decimal.apply(value, precision, scale);
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        StringColumn text = (StringColumn) column;
        return isNullAt(row)
                ? null
                : UTF8String.fromBytes(text.bytes(), text.start(row), text.end(row) - text.start(row));
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
        StringColumn values = (StringColumn) column;
        return isNullAt(row) ? null : Arrays.copyOfRange(values.bytes(), values.start(row), values.end(row));
    }

    @Override
    public @Nullable ColumnarArray getArray(int row) {
        ListColumn lists = (ListColumn) column;
        return isNullAt(row) ? null : new ColumnarArray(children[0], lists.start(row), lists.length(row));
    }

    @Override
    public ColumnarMap getMap(int row) {
        throw new UnsupportedOperationException("No column holds maps.");
    }

    @Override
    public ColumnVector getChild(int position) {
        return children[position];
    }

    @Override
    public void close() {}
}
