package io.dstream.transforms.eval;

import io.dstream.Chunk;
import io.dstream.Field;
import io.dstream.ListColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;
import java.util.function.UnaryOperator;

/**
 * Lists of the same lengths as others, whose elements a term computes in one pass over the elements of all rows. That
 * term has a scope of its own, in which each element is a row.
 */
final class EachElement implements Term {
    private final Term lists;
    private final Term body;
    private final Type type;
    private final Schema schema;
    private final Scope inner = new Scope("an element");

    private EachElement(Term lists, Term body) {
        this.lists = Choice.spread(lists);
        this.body = Choice.spread(body);
        this.type = Type.listOf(body.type());
        this.schema = Schema.of(new Field("element", lists.type().element()));
    }

    /** Returns the lists of what a function makes of the term of an element. */
    static Term of(Term lists, UnaryOperator<Term> body) {
        return new EachElement(
                lists, body.apply(new RowBinder.Input(0, lists.type().element())));
    }

    /** Does the same for a function that uses the element once and unguarded, and so can join the pass that made it. */
    static Term fused(Term lists, UnaryOperator<Term> body) {
        return lists instanceof EachElement earlier
                ? new EachElement(earlier.lists, body.apply(earlier.body))
                : of(lists, body);
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public Values evaluate(Scope scope) {
        Values values = lists.evaluate(scope);
        ListColumn column = values.lists();
        inner.beginElements(scope, column, Chunk.of(schema, column.elements()));
        return new Values(column.withElements(body.evaluate(inner).column()), -1, values.buffer());
    }

    /** For each element, the row that it belongs to, or its index in its list. */
    enum Place implements Term {
        ROW,
        INDEX;

        @Override
        public Type type() {
            return Type.INT64;
        }

        @Override
        public Values evaluate(Scope scope) {
            LongColumnBuffer places = (LongColumnBuffer) scope.take(Type.INT64);
            long[] out = places.resize(scope.size());
            int[] owners = scope.owners();
            for (int element = 0; element < scope.size(); element++) {
                boolean follows = element > 0 && owners[element] == owners[element - 1];
                out[element] = this == ROW ? owners[element] : follows ? out[element - 1] + 1 : 0;
            }
            return Values.in(places);
        }
    }
}
