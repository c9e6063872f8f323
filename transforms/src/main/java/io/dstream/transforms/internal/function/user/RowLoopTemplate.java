package io.dstream.transforms.internal.function.user;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Type;
import io.dstream.expr.UserFunction;
import io.dstream.transforms.internal.function.expr.KernelCall;
import org.jspecify.annotations.Nullable;

/**
 * The loops of which {@link UserKernel} loads a copy for each class of user's code. The compiler inlines a call only where it has seen
 * one or two classes, so loops that all functions shared would be several times slower from the third on.
 */
final class RowLoopTemplate implements RowLoop {
    @Override
    public void run(UserFunction function, ArgumentRow in, int @Nullable [] rows, int count, KernelCall batch) {
        Object code = function.code();
        Type type = function.type();
        if (code instanceof UserFunction.ToDouble toDouble && type.equals(Type.FLOAT64)) {
            doubles(toDouble, in, rows, count, batch.doubles(), nullRows(batch));
        } else if (code instanceof UserFunction.ToLong toLong && type.equals(Type.INT64)) {
            longs(toLong, in, rows, count, batch.longs(), nullRows(batch));
        } else if (code instanceof UserFunction.ToBoolean toBoolean && type.equals(Type.BOOL)) {
            booleans(toBoolean, in, rows, count, batch.longs(), nullRows(batch));
        } else if (type.equals(Type.FLOAT64)) {
            boxedDoubles((UserFunction.ToObject) code, in, rows, count, batch);
        } else if (type.equals(Type.INT64)) {
            boxedLongs((UserFunction.ToObject) code, in, rows, count, batch);
        } else {
            objects((UserFunction.ToObject) code, in, rows, count, batch.result());
            padTo(batch.size(), batch.result());
        }
    }

    /** Returns the result that has been started, which is null wherever an argument is. */
    private static Column nullRows(KernelCall batch) {
        batch.propagateNulls();
        return batch.result().column();
    }

    private static void doubles(
            UserFunction.ToDouble code, ArgumentRow in, int @Nullable [] rows, int count, double[] out, Column nulls) {
        for (int index = 0; index < count; index++) {
            int row = rows == null ? index : rows[index];
            if (!nulls.isNull(row)) {
                out[row] = code.apply(in.at(row));
            }
        }
    }

    private static void longs(
            UserFunction.ToLong code, ArgumentRow in, int @Nullable [] rows, int count, long[] out, Column nulls) {
        for (int index = 0; index < count; index++) {
            int row = rows == null ? index : rows[index];
            if (!nulls.isNull(row)) {
                out[row] = code.apply(in.at(row));
            }
        }
    }

    private static void booleans(
            UserFunction.ToBoolean code, ArgumentRow in, int @Nullable [] rows, int count, long[] out, Column nulls) {
        for (int index = 0; index < count; index++) {
            int row = rows == null ? index : rows[index];
            if (!nulls.isNull(row)) {
                out[row] = code.apply(in.at(row)) ? 1 : 0;
            }
        }
    }

    /** A box that is opened in the loop that has inlined the code need never be made. */
    private static void boxedDoubles(
            UserFunction.ToObject code, ArgumentRow in, int @Nullable [] rows, int count, KernelCall batch) {
        double[] out = batch.doubles();
        Column nulls = nullRows(batch);
        for (int index = 0; index < count; index++) {
            int row = rows == null ? index : rows[index];
            Object value = nulls.isNull(row) ? null : code.apply(in.at(row));
            if (value == null) {
                batch.setNull(row);
            } else {
                out[row] = value instanceof Double number
                        ? number
                        : Column.of(Type.FLOAT64, value).asDoubles().get(0);
            }
        }
    }

    private static void boxedLongs(
            UserFunction.ToObject code, ArgumentRow in, int @Nullable [] rows, int count, KernelCall batch) {
        long[] out = batch.longs();
        Column nulls = nullRows(batch);
        for (int index = 0; index < count; index++) {
            int row = rows == null ? index : rows[index];
            Object value = nulls.isNull(row) ? null : code.apply(in.at(row));
            if (value == null) {
                batch.setNull(row);
            } else {
                out[row] = value instanceof Long || value instanceof Integer
                        ? ((Number) value).longValue()
                        : Column.of(Type.INT64, value).asLongs().get(0);
            }
        }
    }

    private static void objects(
            UserFunction.ToObject code, ArgumentRow in, int @Nullable [] rows, int count, ColumnBuffer out) {
        for (int index = 0; index < count; index++) {
            int row = rows == null ? index : rows[index];
            if (!in.at(row).hasNull()) {
                padTo(row, out);
                out.appendObject(code.apply(in));
            }
        }
    }

    private static void padTo(int size, ColumnBuffer out) {
        while (out.size() < size) {
            out.appendNull();
        }
    }
}
