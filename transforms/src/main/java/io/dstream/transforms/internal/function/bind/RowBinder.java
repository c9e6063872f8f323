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
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Binds expressions over the columns of one row, and notes which of them are read. */
public final class RowBinder extends Binder {
    private final Schema schema;
    private final RepeatedCalls repeatedCalls;
    private final IntUnaryOperator origins;
    private final BitSet reads = new BitSet();

    public RowBinder(Schema schema) {
        this(schema, List.of());
    }

    /** Creates a binder for just some expressions, which computes their repeated calls once. */
    public RowBinder(Schema schema, List<Expr> expressions) {
        this(schema, expressions, RepeatedCalls.in(expressions), position -> position);
    }

    /** Does the same for some of the expressions of a step, given for each column a number that identifies it in the whole step. */
    public RowBinder(Schema schema, List<Expr> expressions, RepeatedCalls ofStep, IntUnaryOperator origins) {
        this.schema = schema;
        this.repeatedCalls =
                ofStep.count() == 0 || RepeatedCalls.canShare(expressions) ? ofStep : RepeatedCalls.in(List.of());
        this.origins = origins;
    }

    RepeatedCalls repeatedCalls() {
        return repeatedCalls;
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
        Operand operand = super.bind(expr, position);
        return repeatedCalls.count() == 0
                ? operand
                : operand.with(
                        repeatedCalls.share(expr, operand.bound(), name -> origins.applyAsInt(schema.position(name))));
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
