package io.dstream.transforms.internal.function.expr;

import io.dstream.ColumnBuffer;
import io.dstream.Decimals;
import io.dstream.DoubleColumnBuffer;
import io.dstream.ListColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.RowException;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Int128;
import io.dstream.spi.Diagnostic;

/** The arguments and the result of one call of a kernel. */
public final class KernelCall {
    private final EvalScope scope;
    private final ColumnBuffer result;
    private final ValueVector[] arguments;
    private final byte[] activeRows;
    private final int size;

    public KernelCall(EvalScope scope, ColumnBuffer result, ValueVector... arguments) {
        this.scope = scope;
        this.result = result;
        this.arguments = arguments;
        this.activeRows = scope.activeRows();
        this.size = scope.size();
    }

    public EvalScope scope() {
        return scope;
    }

    public int size() {
        return size;
    }

    public int argumentCount() {
        return arguments.length;
    }

    public ValueVector argument(int index) {
        return arguments[index];
    }

    public Type resultType() {
        return result.type();
    }

    public ColumnBuffer result() {
        return result;
    }

    /** Starts a result that is held as longs, and returns the array to fill. */
    public long[] longs() {
        return ((LongColumnBuffer) result).resize(size);
    }

    /** Starts a result of floats, and returns the array to fill. */
    public double[] doubles() {
        return ((DoubleColumnBuffer) result).resize(size);
    }

    /** Returns the empty buffer to append each row of a text result to. */
    public StringColumnBuffer strings() {
        return (StringColumnBuffer) result;
    }

    /** Returns the empty buffer of a result of lists. */
    public ListColumnBuffer lists() {
        return (ListColumnBuffer) result;
    }

    /** Appends the digits of a decimal or an integer if they are sound and fit the result, and tells whether so. Otherwise it appends a null. */
    public boolean appendExact(Int128 unscaled, boolean isSound) {
        boolean fits = isSound && holds(resultType(), unscaled);
        if (fits) {
            Decimals.append(unscaled.high(), unscaled.low(), result);
        } else {
            result.appendNull();
        }
        return fits;
    }

    private static boolean holds(Type type, Int128 unscaled) {
        if (type.isDecimal()) {
            return unscaled.fitsDigits(type.precision());
        }
        return TypeRules.isUint64(type) ? unscaled.high() == 0 : unscaled.fitsLong() && type.holds(unscaled.low());
    }

    public void setNull(int row) {
        result.setNull(row);
    }

    /** Tells whether the guards let a row through. A costly kernel skips the others. */
    public boolean isActive(int row) {
        return activeRows[row] != 0;
    }

    /** Returns the first row from a given one on that the guards let through, or the size. */
    public int nextActive(int from) {
        int row = from;
        while (row < size && activeRows[row] == 0) {
            row++;
        }
        return row;
    }

    /** Tells whether the guards let a row through and none of its arguments is null. */
    public boolean matters(int row) {
        for (ValueVector argument : arguments) {
            if (argument.isNull(row)) {
                return false;
            }
        }
        return isActive(row);
    }

    public RowException failure(int row, String problem) {
        return failure(row, Diagnostic.of(problem));
    }

    public RowException failure(int row, Diagnostic problem) {
        return scope.failure(row, problem);
    }

    /** Fails, if the row matters, because the result for its first argument is beyond the range of its type. */
    public void outOfRange(int row) {
        if (matters(row)) {
            throw failure(
                    row,
                    "the result for " + argument(0).shown(row) + " is beyond the range of " + resultType()
                            + ". Filter such rows out first.");
        }
    }

    /** Makes the result null wherever an argument is. */
    public void propagateNulls() {
        for (ValueVector argument : arguments) {
            if (!argument.isSingle()) {
                result.addNullsOf(argument.column());
            } else if (argument.isNull(0)) {
                for (int row = 0; row < size; row++) {
                    result.setNull(row);
                }
            }
        }
    }
}
