package io.dstream.transforms.internal.function.expr;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Field;
import io.dstream.ListColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.spi.Diagnostic;
import java.util.Locale;
import java.util.function.UnaryOperator;

/**
 * Lists of the same lengths as others, whose elements an expression computes in one pass over the elements of all rows. That
 * expression has a scope of its own, in which each element is a row.
 */
public final class ElementwiseExpr implements BoundExpr {
    private final BoundExpr lists;
    private final BoundExpr body;
    private final Type type;
    private final Schema schema;
    private final EvalScope inner = new EvalScope("an element", null);
    private final ColumnBuffer joined;

    private ElementwiseExpr(BoundExpr lists, BoundExpr body) {
        this.lists = CaseExpr.spread(lists);
        this.body = CaseExpr.spread(body);
        this.type = Type.listOf(body.type());
        this.joined = ColumnBuffer.of(body.type());
        this.schema = Schema.of(new Field("element", lists.type().element()));
    }

    /** Returns the lists of what a function makes of an element. */
    public static BoundExpr of(BoundExpr lists, UnaryOperator<BoundExpr> body) {
        return new ElementwiseExpr(
                lists, body.apply(new ColumnExpr(0, lists.type().element())));
    }

    /** Does the same for a function that uses the element once and unguarded, and so can join the pass that made it. */
    public static BoundExpr fused(BoundExpr lists, UnaryOperator<BoundExpr> body) {
        return lists instanceof ElementwiseExpr earlier
                ? new ElementwiseExpr(earlier.lists, body.apply(earlier.body))
                : of(lists, body);
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public ValueVector evaluate(EvalScope scope) {
        ValueVector values = lists.evaluate(scope);
        ListColumn column = values.lists();
        return new ValueVector(column.withElements(results(scope, column)), -1, values.buffer());
    }

    /** Takes all elements at once if it can. A body that makes much of each may ask for fewer. */
    private Column results(EvalScope scope, ListColumn column) {
        boolean multiplies = !(lists instanceof ColumnExpr) || scope.depth() == 0;
        if (multiplies && scope.depth() > 0) {
            requireFewCombinations(scope, column);
        }
        Runnable giveBack = scope.checkpoint();
        int total = column.elements().size();
        int step = total;
        joined.clear();
        scope.limit(joined);
        for (int from = 0; ; giveBack.run()) {
            int count = Math.min(step, total - from);
            inner.beginElements(
                    scope,
                    column,
                    multiplies,
                    from,
                    Chunk.of(schema, column.elements().slice(from, from + count)));
            try {
                // Rows that a guard keeps out may be past the limit.
                Column part = scope.depth() > 0 && !inner.hasActiveRows()
                        ? nulls(count)
                        : body.evaluate(inner).column();
                if (count == total) {
                    return part;
                }
                joined.append(part, 0, count);
                from += count;
                step = (int) Math.min(2L * count, total);
            } catch (TooMany tooMany) {
                step = tooMany.fittingIn(inner);
            }
            if (from == total) {
                return joined.column();
            }
        }
    }

    private static void requireFewCombinations(EvalScope scope, ListColumn column) {
        long most = mostCombinations(scope.depth() + 1);
        byte[] active = scope.activeRows();
        for (int row = 0; row < scope.size(); row++) {
            if (active[row] != 0 && column.length(row) * scope.combinations(row) > most) {
                throw scope.failure(
                        row,
                        Diagnostic.of(String.format(
                                Locale.ROOT,
                                "%d nested lambdas would visit more than %,d combinations of elements,"
                                        + " which is the limit. Nest fewer, or ungroup the lists and join.",
                                scope.depth() + 1,
                                most)));
            }
        }
    }

    /** Returns the limit for one row. The deeper the lambdas, the longer each combination takes. */
    private static long mostCombinations(int depth) {
        return depth <= 2 ? 10_000_000_000L : depth <= 6 ? 100_000_000 : 1_000_000;
    }

    private Column nulls(int count) {
        ColumnBuffer buffer = inner.take(body.type());
        for (int element = 0; element < count; element++) {
            buffer.appendNull();
        }
        return buffer.column();
    }

    /** Unwinds to the expression that owns a scope, to have it take fewer elements at a time. */
    static final class TooMany extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final transient EvalScope elements;
        private final int fitting;

        TooMany(EvalScope elements, int fitting) {
            super(null, null, false, false);
            this.elements = elements;
            this.fitting = fitting;
        }

        /** Returns how many elements fit, or goes on unwinding if the scope is another. */
        int fittingIn(EvalScope scope) {
            if (scope != elements) {
                throw this;
            }
            return fitting;
        }
    }

    /** For each element, the row that it belongs to, or its index in its list. */
    public enum Position implements BoundExpr {
        ROW,
        INDEX;

        @Override
        public Type type() {
            return Type.INT64;
        }

        @Override
        public ValueVector evaluate(EvalScope scope) {
            LongColumnBuffer places = (LongColumnBuffer) scope.take(Type.INT64);
            long[] out = places.resize(scope.size());
            int[] owners = scope.owners();
            long index = scope.firstIndex();
            for (int element = 0; element < scope.size(); element++) {
                index = element == 0 || owners[element] == owners[element - 1] ? index : 0;
                out[element] = this == ROW ? owners[element] : index;
                index++;
            }
            return ValueVector.in(places);
        }
    }
}
