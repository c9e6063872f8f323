package io.dstream.transforms.eval;

import io.dstream.Column;
import io.dstream.ListColumn;
import io.dstream.LongColumn;
import io.dstream.PlanException;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import java.util.List;

/** The functions of lists. Each is one pass over the elements of all rows. */
final class ListFunctions {
    static final List<Signature<Term>> ALL = List.of(
            new Signature<>("split(text, separator)", ListFunctions::bindSplit),
            new Signature<>("list_sum(list)", call -> ListTotals.bind(call, false)),
            new Signature<>("list_mean(list)", call -> ListTotals.bind(call, true)),
            new Signature<>("list_min(list)", call -> bindExtreme(call, -1)),
            new Signature<>("list_max(list)", call -> bindExtreme(call, 1)),
            new Signature<>("list_sort(list)", ListFunctions::bindSort),
            new Signature<>("list_filter(list, x -> condition)", ListFunctions::refuseWithoutLambda),
            new Signature<>("list_map(list, x -> value)", ListFunctions::refuseWithoutLambda));

    private ListFunctions() {}

    /** Tells whether a call is one of the two that take a lambda, with one in its place. */
    static boolean hasLambda(String function, List<Expr> arguments) {
        return (function.equals("list_filter") || function.equals("list_map"))
                && arguments.size() == 2
                && arguments.get(1).node() instanceof Node.Lambda;
    }

    static Term bindWithLambda(Arguments call, Expr lambda, Binder binder) {
        Operand lists = call.get(0).with(Choice.spread(call.list(0)));
        if (call.function().equals("list_map")) {
            return LambdaBinder.map(
                    binder, lists, lambda, (inner, body) -> inner.bind(body).term());
        }
        RowList picks = new RowList();
        return Shared.of(lists, shared -> {
            Term verdicts =
                    LambdaBinder.map(binder, shared, lambda, (inner, body) -> inner.condition(body, "list_filter"));
            return Application.of(lists.type(), batch -> filter(picks, batch), shared.term(), verdicts);
        });
    }

    private static Term refuseWithoutLambda(Arguments call) {
        throw new PlanException(call.function() + " needs a name for the element and what to do with it, as in "
                + call.function() + "(xs, x -> x > 0).");
    }

    private static void filter(RowList picks, Batch batch) {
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

    static Term bindLength(Arguments call) {
        return Application.of(Type.INT64, ListFunctions::length, call.list(0));
    }

    private static void length(Batch batch) {
        Values lists = batch.argument(0);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = lists.elementCount(row);
        }
    }

    private static Term bindExtreme(Arguments call, int winningSign) {
        RowList picks = new RowList();
        return Application.of(call.list(0).type().element(), batch -> extreme(winningSign, picks, batch), call.list(0));
    }

    private static void extreme(int winningSign, RowList picks, Batch batch) {
        ListColumn lists = batch.argument(0).lists();
        Column elements = lists.elements();
        int[] winners = picks.rows(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            int best = RowList.NULL;
            for (int element = lists.start(row); element < lists.end(row); element++) {
                if (!elements.isNull(element)
                        && (best == RowList.NULL
                                || RowOrder.compare(elements, element, elements, best) == winningSign)) {
                    best = element;
                }
            }
            winners[row] = best;
        }
        picks.copy(elements, batch.size(), batch.result());
    }

    private static Term bindSort(Arguments call) {
        RowList picks = new RowList();
        RowList spare = new RowList();
        return Application.of(call.list(0).type(), batch -> sort(picks, spare, batch), call.list(0));
    }

    private static void sort(RowList picks, RowList spare, Batch batch) {
        ListColumn lists = batch.argument(0).lists();
        int count = lists.elements().size();
        int[] order = picks.rows(count);
        int[] offsets = batch.lists().resize(batch.size());
        for (int element = 0; element < count; element++) {
            order[element] = element;
        }
        for (int row = 0; row < batch.size(); row++) {
            RowOrder.sort(lists.elements(), order, spare.rows(count), lists.start(row), lists.end(row));
            offsets[row + 1] = lists.end(row);
        }
        picks.copy(lists.elements(), count, batch.lists().elements());
    }

    private static Term bindSplit(Arguments call) {
        return Application.of(Type.listOf(Type.STRING), ListFunctions::split, call.text(0), call.text(1));
    }

    private static void split(Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
            if (batch.matters(row)) {
                split(batch, row, (StringColumnBuffer) batch.lists().elements());
            }
            batch.lists().finishRow();
        }
    }

    /** An empty separator stands between any two characters. */
    private static void split(Batch batch, int row, StringColumnBuffer parts) {
        Values text = batch.argument(0);
        Values separator = batch.argument(1);
        byte[] bytes = text.bytes();
        int end = text.end(row);
        int length = separator.length(row);
        for (int from = text.start(row); ; ) {
            int hit = length > 0 ? Utf8.indexOf(bytes, from, end, separator, row) : Utf8.skip(bytes, from, end, 1);
            if (hit < 0 || hit == end) {
                parts.append(bytes, from, end);
                return;
            }
            parts.append(bytes, from, hit);
            from = hit + length;
            Growth.check(batch, parts.position() + (long) parts.size() * Long.BYTES);
        }
    }
}
