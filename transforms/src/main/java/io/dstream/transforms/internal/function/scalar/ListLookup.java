package io.dstream.transforms.internal.function.scalar;

import io.dstream.ListColumn;
import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.CapturedExpr;
import io.dstream.transforms.internal.function.expr.ColumnExpr;
import io.dstream.transforms.internal.function.expr.ElementwiseExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.ListCopyLimit;
import io.dstream.transforms.internal.function.expr.RowCopier;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Coercion;
import io.dstream.transforms.internal.function.type.ComparisonKernel;
import io.dstream.transforms.internal.function.type.NestedOrder;
import io.dstream.transforms.internal.function.type.Operand;

/** {@code xs[i]} and {@code contains(xs, x)}. Inside a lambda they read a list of the row in place, not a copy for each element. */
public final class ListLookup {
    private final RowCopier picks = new RowCopier();

    private ListLookup() {}

    public static BoundExpr index(BoundExpr lists, BoundExpr index) {
        return apply(lists.type().element(), new ListLookup()::pick, lists, index);
    }

    public static BoundExpr contains(CallArguments call) {
        Operand element = call.get(0).with(new ColumnExpr(0, call.list(0).type().element()));
        Operand wanted = ComparisonKernel.comparableWith(element, call.get(1));
        if (!TypeRules.areComparable(element.type(), wanted.type())) {
            throw Coercion.mismatch(
                    "Cannot look for " + wanted.describe() + " in "
                            + call.get(0).describe(),
                    element,
                    wanted);
        }
        return apply(Type.BOOL, ListLookup::search, call.list(0), wanted.bound());
    }

    private static BoundExpr apply(Type result, Kernel kernel, BoundExpr lists, BoundExpr other) {
        return lists instanceof CapturedExpr ofRow
                ? CallExpr.seeingNulls(
                        result, kernel, new CapturedExpr(ofRow.bound(), false), other, ElementwiseExpr.Position.ROW)
                : CallExpr.seeingNulls(result, kernel, lists, other);
    }

    private static boolean readsInPlace(KernelCall batch) {
        return batch.argumentCount() > 2;
    }

    private static int listRow(KernelCall batch, int row) {
        return readsInPlace(batch)
                ? (int) batch.argument(2).longAt(row)
                : row & batch.argument(0).rowMask();
    }

    private void pick(KernelCall batch) {
        ListColumn lists = batch.argument(0).lists();
        ValueVector indexes = batch.argument(1);
        int[] picked = picks.rows(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            int list = listRow(batch, row);
            long index = indexes.longAt(row) + (indexes.longAt(row) < 0 ? lists.length(list) : 0);
            boolean exists = index >= 0 && index < lists.length(list) && !indexes.isNull(row);
            picked[row] = exists ? lists.start(list) + (int) index : RowCopier.NULL;
        }
        if (readsInPlace(batch)) {
            ListCopyLimit.requireRoom(lists.elements(), picked, batch.scope());
        }
        picks.copy(lists.elements(), batch.size(), batch.result());
    }

    private static void search(KernelCall batch) {
        ListColumn lists = batch.argument(0).lists();
        ValueVector wanted = batch.argument(1);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            int list = listRow(batch, row);
            int element = lists.start(list);
            while (element < lists.end(list)
                    && NestedOrder.compare(lists.elements(), element, wanted.column(), row & wanted.rowMask()) != 0) {
                element++;
            }
            out[row] = element < lists.end(list) ? 1 : 0;
            if (lists.isNull(list) || wanted.isNull(row)) {
                batch.setNull(row);
            }
        }
    }
}
