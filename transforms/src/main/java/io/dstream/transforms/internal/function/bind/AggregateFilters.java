package io.dstream.transforms.internal.function.bind;

import io.dstream.PlanException;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.Substitution;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.FunctionRegistry;
import io.dstream.transforms.internal.function.aggregate.AggregateFunction;
import java.util.ArrayList;
import java.util.List;

/**
 * Rewrites {@code sum(x) filter (where c)} as {@code sum(case when c then x end)}. Groups, windows and spills then need know nothing of
 * filters, and the condition guards the arguments.
 */
public final class AggregateFilters {
    private AggregateFilters() {}

    /** Returns an expression with no filters in it, given one that rises from row to row wherever that {@linkplain #needsOrder is needed}. */
    public static Expr lower(Expr expr, Expr rowNumber) {
        return Substitution.apply(expr, part -> part.node() == Node.Form.FILTER ? lowerRoot(part, rowNumber) : part);
    }

    /** Tells whether an expression has a filter on {@code last}. */
    public static boolean needsOrder(Expr expr) {
        return ExprSearch.anyPart(
                expr,
                part -> part.node() == Node.Form.FILTER
                        && FunctionRegistry.calledBy(part.operands().get(0)) == AggregateFunction.LAST);
    }

    private static Expr lowerRoot(Expr filtered, Expr rowNumber) {
        Expr call = filtered.operands().get(0);
        Expr condition = filtered.operands().get(1);
        if (call.node() instanceof Node.UserCall own && own.function().isAggregate()) {
            return own.function().call(guarded(call.operands(), condition));
        }
        if (!(call.node() instanceof Node.Call named)) {
            throw misplaced(filtered);
        }
        if (FunctionRegistry.find(named.function()) == null) {
            throw FunctionRegistry.unknown(named.function());
        }
        if (!(FunctionRegistry.find(named.function()) instanceof AggregateFunction function)) {
            throw misplaced(filtered);
        }
        function.signature().checkArity(call.operands().size());
        List<Expr> arguments = call.operands().isEmpty() ? List.of(Expr.lit(true)) : call.operands();
        Expr first = arguments.get(0);
        return switch (function) {
            case FIRST -> ofGreatest(first, condition, Expr.lit(0));
            case LAST -> ofGreatest(first, condition, rowNumber);
            case LIST -> {
                Expr kept = arguments.size() > 1 ? condition.and(arguments.get(1)) : condition;
                yield Expr.call("list", Expr.when(kept, first).otherwise(null), kept);
            }
            default -> Expr.call(named.function(), guarded(arguments, condition));
        };
    }

    /** {@code arg_max} takes the first of equal keys. It skips nulls, so the value goes through it in a list. */
    private static Expr ofGreatest(Expr value, Expr condition, Expr key) {
        Expr wrapped = Expr.when(condition, Expr.call("list_value", value)).otherwise(null);
        return Expr.call("arg_max", wrapped, key).get(0);
    }

    /** A constant after the first argument, such as the share of a quantile, must stay one. */
    private static Object[] guarded(List<Expr> arguments, Expr condition) {
        List<Expr> guarded = new ArrayList<>();
        for (Expr argument : arguments) {
            guarded.add(
                    guarded.isEmpty() || ExprSearch.anyName(argument, name -> true)
                            ? Expr.when(condition, argument).otherwise(null)
                            : argument);
        }
        return guarded.toArray();
    }

    static PlanException misplaced(Expr filtered) {
        return new PlanException("Only the call of an aggregate can have a filter, and "
                + Messages.quote(filtered.operands().get(0).toString()) + " is none. Write if(condition, x, null).");
    }
}
