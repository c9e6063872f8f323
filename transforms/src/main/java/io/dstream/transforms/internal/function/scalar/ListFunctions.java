package io.dstream.transforms.internal.function.scalar;

import io.dstream.Column;
import io.dstream.ListColumn;
import io.dstream.LongColumn;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.RowCopier;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.NestedOrder;

/** The functions of lists. Each is one pass over the elements of all rows. */
public final class ListFunctions {
    private ListFunctions() {}

    /** Returns {@code list_filter}, given a list of bools as long as each list. */
    public static BoundExpr filter(BoundExpr lists, BoundExpr verdicts) {
        RowCopier picks = new RowCopier();
        return CallExpr.of(lists.type(), batch -> filter(picks, batch), lists, verdicts);
    }

    private static void filter(RowCopier picks, KernelCall batch) {
        ListColumn lists = batch.argument(0).lists();
        LongColumn verdicts = (LongColumn) batch.argument(1).lists().elements();
        int[] kept = picks.rows(verdicts.size());
        int[] offsets = batch.lists().resize(batch.size());
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            for (int element = lists.start(row); element < lists.end(row); element++) {
                kept[count] = element;
                count += verdicts.isNull(element) ? 0 : (int) verdicts.raw(element) & 1;
            }
            offsets[row + 1] = count;
        }
        picks.copy(lists.elements(), count, batch.lists().elements());
    }

    public static void length(KernelCall batch) {
        ValueVector lists = batch.argument(0);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = lists.elementCount(row);
        }
    }

    public static BoundExpr bindSlice(CallArguments call) {
        BoundExpr lists = call.list(0);
        BoundExpr to = call.size() > 2 ? call.integer(2) : ConstantExpr.of(Long.MAX_VALUE);
        RowCopier picks = new RowCopier();
        Kernel kernel = batch -> slice(picks, batch);
        // Only a constant list, which each row copies, can grow past the limit.
        return CallExpr.of(
                lists.type(),
                lists instanceof ConstantExpr ? kernel : Kernel.infallible(kernel),
                lists,
                call.integer(1),
                to);
    }

    private static void slice(RowCopier picks, KernelCall batch) {
        ValueVector lists = batch.argument(0);
        if (lists.rowMask() == 0) {
            batch.scope().requireRoom(lists.column().byteSize(0, 1) * batch.size());
        }
        int[] offsets = batch.lists().resize(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            int length = place(lists, row, batch.argument(2)) - place(lists, row, batch.argument(1));
            offsets[row + 1] = offsets[row] + (batch.matters(row) ? Math.max(length, 0) : 0);
        }
        int[] kept = picks.rows(offsets[batch.size()]);
        for (int row = 0; row < batch.size(); row++) {
            int shift = place(lists, row, batch.argument(1)) - offsets[row];
            for (int index = offsets[row]; index < offsets[row + 1]; index++) {
                kept[index] = index + shift;
            }
        }
        picks.copy(
                lists.lists().elements(), offsets[batch.size()], batch.lists().elements());
    }

    /** Returns the element at an index, which counts from the end if it is negative, or else the nearest end of the list. */
    private static int place(ValueVector lists, int row, ValueVector indexes) {
        int length = lists.elementCount(row);
        long index = indexes.longAt(row);
        return lists.lists().start(row & lists.rowMask())
                + (int) (index < 0 ? Math.max(index + length, 0) : Math.min(index, length));
    }

    public static BoundExpr bindExtreme(CallArguments call, int winningSign) {
        RowCopier picks = new RowCopier();
        return CallExpr.of(call.list(0).type().element(), batch -> extreme(winningSign, picks, batch), call.list(0));
    }

    private static void extreme(int winningSign, RowCopier picks, KernelCall batch) {
        ListColumn lists = batch.argument(0).lists();
        Column elements = lists.elements();
        int[] winners = picks.rows(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            int best = RowCopier.NULL;
            for (int element = lists.start(row); element < lists.end(row); element++) {
                if (!elements.isNull(element)
                        && (best == RowCopier.NULL
                                || NestedOrder.compare(elements, element, elements, best) == winningSign)) {
                    best = element;
                }
            }
            winners[row] = best;
        }
        picks.copy(elements, batch.size(), batch.result());
    }

    public static BoundExpr bindSort(CallArguments call) {
        RowCopier picks = new RowCopier();
        RowCopier spare = new RowCopier();
        return CallExpr.of(call.list(0).type(), batch -> sort(picks, spare, batch), call.list(0));
    }

    private static void sort(RowCopier picks, RowCopier spare, KernelCall batch) {
        ListColumn lists = batch.argument(0).lists();
        int count = lists.elements().size();
        int[] order = picks.rows(count);
        int[] offsets = batch.lists().resize(batch.size());
        for (int element = 0; element < count; element++) {
            order[element] = element;
        }
        for (int row = 0; row < batch.size(); row++) {
            NestedOrder.sort(lists.elements(), order, spare.rows(count), lists.start(row), lists.end(row));
            offsets[row + 1] = lists.end(row);
        }
        picks.copy(lists.elements(), count, batch.lists().elements());
    }
}
