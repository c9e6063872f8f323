package io.dstream.transforms.eval;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.FunctionRegistry;
import io.dstream.transforms.internal.function.aggregate.AggregateFunction;
import io.dstream.transforms.internal.function.bind.RowBinder;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CaseExpr;
import io.dstream.transforms.internal.function.expr.EvalScope;
import io.dstream.transforms.internal.function.type.Casts;
import io.dstream.transforms.internal.function.type.Operand;
import java.util.BitSet;
import java.util.List;

/** An expression fitted to a schema, with buffers of its own. Each thread makes its own. */
public final class Evaluator {
    private final Field field;
    private final BoundExpr bound;
    private final BitSet reads;
    private final EvalScope scope;

    private Evaluator(Field field, BoundExpr bound, BitSet reads, EvalScope scope) {
        this.field = field;
        this.bound = CaseExpr.spread(bound);
        this.reads = reads;
        this.scope = scope;
    }

    /** Fits an expression that makes a column, or throws if its names or types are wrong. */
    public static Evaluator of(Assignment assignment, Schema input) {
        RowBinder binder = new RowBinder(input, List.of(assignment.value()));
        Operand value = binder.bind(assignment.value());
        return new Evaluator(
                value.field(assignment.name()), value.bound(), binder.reads(), EvalScope.ofColumn(assignment.name()));
    }

    /** Fits the condition of a step that keeps the rows in which it is true. It may give false where it is null. */
    public static Evaluator ofCondition(String step, Expr condition, Schema input) {
        RowBinder binder = new RowBinder(input, List.of(condition));
        BoundExpr bound = binder.condition(condition, step);
        String subject = step + " " + Messages.quote(condition.toString());
        return new Evaluator(new Field(step, bound.type()), bound, binder.reads(), new EvalScope(subject, null));
    }

    /** Fits the conversion of a column to a type of the same family, which fails on any value that would change. */
    public static Evaluator ofExactCast(String column, Type type, Schema input) {
        RowBinder binder = new RowBinder(input);
        BoundExpr bound = Casts.exact(binder.bind(Expr.col(column)).bound(), type);
        return new Evaluator(new Field(column, type), bound, binder.reads(), EvalScope.ofColumn(column));
    }

    /** Returns the value of an expression that reads no column, as a column of one row. */
    public static Column valueOf(Expr constant) {
        return of(new Assignment("value", constant), Schema.of()).evaluate(EvalScope.ONE_ROW);
    }

    /** Tells whether a name in lower case is that of an aggregate, which an evaluator cannot compute. */
    public static boolean isAggregate(String function) {
        return FunctionRegistry.find(function) instanceof AggregateFunction;
    }

    /** Returns the name and type of the result. */
    public Field field() {
        return field;
    }

    /** Tells whether some row could make it fail. If not, that holds for any values of the types of its columns. */
    public boolean canFail() {
        return bound.canFail();
    }

    /** Returns the positions of the columns that it reads. */
    public BitSet reads() {
        return (BitSet) reads.clone();
    }

    /**
     * Returns the result for each row, valid until the next call and while the chunk is. It reports a bad row, not
     * always the first, by a {@code RowException} that counts from the start of the chunk.
     */
    public Column evaluate(Chunk chunk) {
        return scope.evaluate(bound, chunk);
    }

    /**
     * Keeps those of some rising rows of a chunk in which a condition is true. It is faster than {@link #evaluate}, since
     * each part of the condition sees only the rows that are still undecided. Rows that are not selected never fail.
     */
    public void select(Chunk chunk, Selection rows) {
        scope.begin(chunk);
        rows.truncate(bound.select(scope, rows.array(), rows.size()));
    }
}
