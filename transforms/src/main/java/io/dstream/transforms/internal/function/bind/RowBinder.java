package io.dstream.transforms.internal.function.bind;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.expr.Expr;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.FunctionRegistry;
import io.dstream.transforms.internal.function.aggregate.AggregateFunction;
import io.dstream.transforms.internal.function.aggregate.BoundAggregate;
import io.dstream.transforms.internal.function.expr.ColumnExpr;
import io.dstream.transforms.internal.function.type.BuiltInFunction;
import io.dstream.transforms.internal.function.type.Operand;
import io.dstream.transforms.internal.function.user.UserFailure;
import java.util.BitSet;

/** Binds expressions over the columns of one row, and notes which of them are read. */
public final class RowBinder extends Binder {
    private final Schema schema;
    private final RepeatedCalls repeatedCalls;
    private final BitSet reads = new BitSet();

    public RowBinder(Schema schema) {
        this(schema, new RepeatedCalls());
    }

    /** Creates a binder for just one expression, which computes its repeated calls once. */
    public RowBinder(Schema schema, Expr whole) {
        this(schema, RepeatedCalls.in(whole));
    }

    private RowBinder(Schema schema, RepeatedCalls repeatedCalls) {
        this.schema = schema;
        this.repeatedCalls = repeatedCalls;
    }

    public BitSet reads() {
        return (BitSet) reads.clone();
    }

    /** Binds a call of an aggregate, whose arguments are values of a row. */
    public BoundAggregate bindAggregate(Expr call) {
        return bindAggregate(call, bindOperands(call), new UserFailure.Earliest());
    }

    @Override
    Operand bind(Expr expr, NamePosition position) {
        return repeatedCalls.count() == 0
                ? super.bind(expr, position)
                : repeatedCalls.bind(expr, () -> super.bind(expr, position));
    }

    @Override
    Operand column(Expr expr, String name) {
        int position = schema.position(name);
        reads.set(position);
        Field field = schema.field(position);
        return new Operand(expr, new ColumnExpr(position, field.type()), field);
    }

    @Override
    Operand aggregate(Expr call) {
        BuiltInFunction function = FunctionRegistry.calledBy(call);
        throw new PlanException(Messages.quote(call.toString()) + " sums up many rows, where the value of one row is"
                + " needed. Use it in the step aggregate, or in window to keep the rows, and not inside another aggregate."
                + (function == AggregateFunction.MIN || function == AggregateFunction.MAX
                        ? " Within a row, use least or greatest."
                        : ""));
    }
}
