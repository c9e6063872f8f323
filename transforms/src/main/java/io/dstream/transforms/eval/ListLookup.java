package io.dstream.transforms.eval;

import io.dstream.ListColumn;
import io.dstream.Type;

/** {@code xs[i]} and {@code contains(xs, x)}. Inside a lambda they read a list of the row in place, not a copy for each element. */
final class ListLookup {
    private final RowList picks = new RowList();

    private ListLookup() {}

    static Term index(Term lists, Term index) {
        return apply(lists.type().element(), new ListLookup()::pick, lists, index);
    }

    static Term contains(Arguments call) {
        Operand element =
                call.get(0).with(new RowBinder.Input(0, call.list(0).type().element()));
        Operand wanted = Comparison.comparableWith(element, call.get(1));
        if (!Types.areComparable(element.type(), wanted.type())) {
            throw Coercion.mismatch(
                    "Cannot look for " + wanted.describe() + " in "
                            + call.get(0).describe(),
                    element,
                    wanted);
        }
        return apply(Type.BOOL, ListLookup::search, call.list(0), wanted.term());
    }

    private static Term apply(Type result, Kernel kernel, Term lists, Term other) {
        return lists instanceof Captured ofRow
                ? Application.seeingNulls(
                        result, kernel, new Captured(ofRow.term(), false), other, EachElement.Place.ROW)
                : Application.seeingNulls(result, kernel, lists, other);
    }

    private static boolean readsInPlace(Batch batch) {
        return batch.argumentCount() > 2;
    }

    private static int listRow(Batch batch, int row) {
        return readsInPlace(batch)
                ? (int) batch.argument(2).longAt(row)
                : row & batch.argument(0).rowMask();
    }

    private void pick(Batch batch) {
        ListColumn lists = batch.argument(0).lists();
        Values indexes = batch.argument(1);
        int[] picked = picks.rows(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            int list = listRow(batch, row);
            long index = indexes.longAt(row) + (indexes.longAt(row) < 0 ? lists.length(list) : 0);
            boolean exists = index >= 0 && index < lists.length(list) && !indexes.isNull(row);
            picked[row] = exists ? lists.start(list) + (int) index : RowList.NULL;
        }
        if (readsInPlace(batch)) {
            Copies.requireRoom(lists.elements(), picked, batch.scope());
        }
        picks.copy(lists.elements(), batch.size(), batch.result());
    }

    private static void search(Batch batch) {
        ListColumn lists = batch.argument(0).lists();
        Values wanted = batch.argument(1);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            int list = listRow(batch, row);
            int element = lists.start(list);
            while (element < lists.end(list)
                    && RowOrder.compare(lists.elements(), element, wanted.column(), row & wanted.rowMask()) != 0) {
                element++;
            }
            out[row] = element < lists.end(list) ? 1 : 0;
            if (lists.isNull(list) || wanted.isNull(row)) {
                batch.setNull(row);
            }
        }
    }
}
