package io.dstream.transforms.internal.function.scalar;

import io.dstream.ColumnBuffer;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Coercion;
import java.util.List;

/** {@code [a, b, c]}: a list of the arguments in each row. */
public final class ListLiteral {
    private ListLiteral() {}

    public static BoundExpr bind(CallArguments call) {
        if (call.size() == 0) {
            return ConstantExpr.emptyList(Type.listOf(Type.STRING));
        }
        List<BoundExpr> elements = Coercion.toCommonType("A list", call.operands());
        return CallExpr.seeingNulls(
                Type.listOf(elements.get(0).type()), ListLiteral::interleave, elements.toArray(BoundExpr[]::new));
    }

    private static void interleave(KernelCall batch) {
        int length = batch.argumentCount();
        int[] offsets = batch.lists().resize(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            offsets[row + 1] = (row + 1) * length;
        }
        ColumnBuffer out = batch.lists().elements();
        if (out instanceof LongColumnBuffer longs) {
            interleave(batch, longs.resize(batch.size() * length));
            copyNulls(batch, out);
        } else if (out instanceof DoubleColumnBuffer doubles) {
            interleave(batch, doubles.resize(batch.size() * length));
            copyNulls(batch, out);
        } else {
            appendEach(batch, out);
        }
    }

    private static void interleave(KernelCall batch, long[] out) {
        for (int index = 0; index < batch.argumentCount(); index++) {
            ValueVector values = batch.argument(index);
            for (int row = 0; row < batch.size(); row++) {
                out[row * batch.argumentCount() + index] = values.longAt(row);
            }
        }
    }

    private static void interleave(KernelCall batch, double[] out) {
        for (int index = 0; index < batch.argumentCount(); index++) {
            ValueVector values = batch.argument(index);
            for (int row = 0; row < batch.size(); row++) {
                out[row * batch.argumentCount() + index] = values.doubleAt(row);
            }
        }
    }

    private static void copyNulls(KernelCall batch, ColumnBuffer out) {
        for (int index = 0; index < batch.argumentCount(); index++) {
            ValueVector values = batch.argument(index);
            for (int row = 0; values.column().mayHaveNulls() && row < batch.size(); row++) {
                if (values.isNull(row)) {
                    out.setNull(row * batch.argumentCount() + index);
                }
            }
        }
    }

    private static void appendEach(KernelCall batch, ColumnBuffer out) {
        for (int row = 0; row < batch.size(); row++) {
            for (int index = 0; index < batch.argumentCount(); index++) {
                ValueVector values = batch.argument(index);
                out.append(values.column(), row & values.rowMask(), (row & values.rowMask()) + 1);
            }
        }
    }
}
