package io.dstream;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Builds a {@link DataFrame} from arrays of equal length, which it copies. */
public final class FrameBuilder {
    private final List<Field> fields = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();

    FrameBuilder() {}

    /** Adds a column of any type. */
    public FrameBuilder add(String name, Column column) {
        fields.add(new Field(name, column.type()));
        columns.add(column.copy());
        return this;
    }

    /** Adds a column of any type from boxed values and nulls, as {@link Column#of} takes them. */
    public FrameBuilder add(String name, Type type, @Nullable Object... values) {
        return add(name, Column.of(type, values));
    }

    /** Adds a float64 column. */
    public FrameBuilder add(String name, double[] values) {
        DoubleColumnBuffer buffer = new DoubleColumnBuffer(Type.FLOAT64);
        System.arraycopy(values, 0, buffer.resize(values.length), 0, values.length);
        return add(name, buffer.column());
    }

    /** Adds a float32 column. */
    public FrameBuilder add(String name, float[] values) {
        DoubleColumnBuffer buffer = new DoubleColumnBuffer(Type.FLOAT32);
        Arrays.setAll(buffer.resize(values.length), row -> values[row]);
        return add(name, buffer.column());
    }

    /** Adds an int64 column. */
    public FrameBuilder add(String name, long[] values) {
        return addLongs(name, Type.INT64, values.length, row -> values[row]);
    }

    /** Adds an int32 column. */
    public FrameBuilder add(String name, int[] values) {
        return addLongs(name, Type.INT32, values.length, row -> values[row]);
    }

    /** Adds an int16 column. */
    public FrameBuilder add(String name, short[] values) {
        return addLongs(name, Type.INT16, values.length, row -> values[row]);
    }

    /** Adds an int8 column. */
    public FrameBuilder add(String name, byte[] values) {
        return addLongs(name, Type.INT8, values.length, row -> values[row]);
    }

    /** Adds a bool column. */
    public FrameBuilder add(String name, boolean[] values) {
        return addLongs(name, Type.BOOL, values.length, row -> values[row] ? 1 : 0);
    }

    /** Adds a string column, in which values may be null. */
    public FrameBuilder add(String name, @Nullable String[] values) {
        return add(name, Column.of(Type.STRING, (@Nullable Object[]) values));
    }

    private FrameBuilder addLongs(String name, Type type, int size, IntToLongFunction values) {
        LongColumnBuffer buffer = new LongColumnBuffer(type);
        Arrays.setAll(buffer.resize(size), values);
        return add(name, buffer.column());
    }

    /** Returns the frame. */
    public DataFrame build() {
        return MemCopy.of(Chunk.of(Schema.of(fields), columns.toArray(Column[]::new)), Source.DEFAULT_CHUNK_SIZE);
    }
}
