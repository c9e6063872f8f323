package io.dstream.transforms;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DataException;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.RowException;
import io.dstream.Type;
import io.dstream.internal.Inference;
import io.dstream.internal.PackageAccess;
import io.dstream.internal.text.Messages;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes the values of a {@link ColumnFunction} into a reused buffer, and refuses any that the type cannot hold. */
public final class ColumnWriter {
    private final Field field;
    private final Type type;
    private final ColumnBuffer buffer;
    private final boolean isDeclared;
    private long rowsBefore;

    // The chunk that the lambda is working on, the row of the buffer at which it starts, and the columns that were
    // asked for.
    private @Nullable Chunk input;
    private int firstRow;
    private final BitSet reads = new BitSet();

    ColumnWriter(Field field, boolean isDeclared) {
        this.isDeclared = isDeclared;
        this.field = field;
        this.type = field.type();
        this.buffer = ColumnBuffer.of(type);
    }

    /** Appends a whole number or, to a column of times, a count of what {@link Column#asLongs} says. */
    public void append(long value) {
        if (type.isDecimal()) {
            append(BigDecimal.valueOf(value));
        } else if (buffer instanceof LongColumnBuffer longs
                && type.holds(value)
                && (value >= 0 || !type.equals(Type.UINT64))) {
            longs.append(value);
        } else if (buffer instanceof DoubleColumnBuffer doubles && isExactFloat(value)) {
            doubles.append((double) value);
        } else {
            throw misfit(Long.toString(value));
        }
    }

    /**
     * Appends a number. A column of float32 rounds it, and one of integers or decimals takes it if it fits. NaN is null if a column
     * of numbers that the lambda has asked for is null in this row.
     */
    public void append(double value) {
        if (Double.isNaN(value) && hasReadNull()) {
            appendNull();
        } else if (buffer instanceof DoubleColumnBuffer doubles
                && Double.isFinite(value) == Double.isFinite(rounded(value))) {
            doubles.append(rounded(value));
        } else if (type.isInteger() && value == Math.rint(value) && value >= -0x1p63 && value < 0x1p63) {
            append((long) value);
        } else if (type.isDecimal() && Double.isFinite(value)) {
            append(BigDecimal.valueOf(value));
        } else {
            throw misfit(Double.toString(value));
        }
    }

    /** Appends a bool. */
    public void append(boolean value) {
        if (!type.equals(Type.BOOL)) {
            throw misfit(Boolean.toString(value));
        }
        append(value ? 1L : 0L);
    }

    /** Appends a null, a string, or any other value of the class that {@link Column#getObject} gives for the type. */
    public void append(@Nullable Object value) {
        if (value instanceof Long whole && type.isFloat()) {
            append(whole.longValue());
        } else if (value instanceof Double || (value instanceof Float single && single.isNaN())) {
            append(((Number) value).doubleValue());
        } else {
            try {
                buffer.appendObject(value);
            } catch (DataException refused) {
                throw misfit(Messages.quote(String.valueOf(value)));
            }
        }
    }

    /** Appends a null. */
    public void appendNull() {
        buffer.appendNull();
    }

    /** Has a lambda append the values for a chunk. */
    void fill(Chunk chunk, ColumnFunction function) {
        input = chunk;
        firstRow = buffer.size();
        reads.clear();
        PackageAccess.get().noteReads(chunk, reads);
        try {
            function.compute(chunk, this);
        } finally {
            PackageAccess.get().noteReads(chunk, null);
        }
    }

    private boolean hasReadNull() {
        Chunk chunk = Objects.requireNonNull(input);
        int row = buffer.size() - firstRow;
        for (int at = reads.nextSetBit(0); at >= 0 && row < chunk.size(); at = reads.nextSetBit(at + 1)) {
            Column column = chunk.column(at);
            Type read = column.type();
            boolean readsAsNumber = read.isNumber()
                    || read.isDecimal()
                    || read.equals(Type.BOOL)
                    || Inference.stemsFromUntyped(chunk.schema().field(at));
            if (readsAsNumber && column.isNull(row)) {
                return true;
            }
        }
        return false;
    }

    private double rounded(double value) {
        return type.kind() == Type.Kind.FLOAT32 ? (float) value : value;
    }

    private boolean isExactFloat(long value) {
        double nearest = rounded((double) value);
        return (long) nearest == value && nearest < 0x1p63;
    }

    private RowException misfit(String value) {
        String reason = isDeclared
                ? ", the type declared for the lambda's values."
                : ". Declare the type of the lambda's values, as in mutate(column, type, lambda).";
        return failureAt(size(), value + " is not " + type.withArticle() + reason);
    }

    /** Returns a failure at a row of the buffer. */
    RowException failureAt(int row, String problem) {
        return RowException.inColumn(rowsBefore + row, field.name(), problem);
    }

    int size() {
        return buffer.size();
    }

    Column column() {
        return buffer.column();
    }

    /** Empties the buffer for the rows that follow. */
    void advance() {
        rowsBefore += buffer.size();
        buffer.clear();
    }

    void rewind() {
        buffer.clear();
        rowsBefore = 0;
    }
}
