package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.internal.function.FunctionRegistry;
import io.dstream.transforms.internal.function.aggregate.AggregateFunction;
import io.dstream.transforms.internal.function.bind.RowBinder;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates whose subtotals follow from the results of the finest groups, so that only those are repeated for each grouping.
 *
 * @param ofRows what is computed for each of the finest groups
 * @param ofGroups what makes the wanted results of those
 */
record TwoPhaseTotals(List<Assignment> ofRows, List<Assignment> ofGroups) {
    /** Divides some results into the two phases, or returns null unless each is a plain count, sum, mean or extreme. */
    static @Nullable TwoPhaseTotals of(List<Assignment> results, Schema input, Schema output) {
        TwoPhaseTotals phases = new TwoPhaseTotals(new ArrayList<>(), new ArrayList<>());
        for (Assignment result : results) {
            if (!(FunctionRegistry.calledBy(result.value()) instanceof AggregateFunction function
                    && phases.add(result, function, input, output))) {
                return null;
            }
        }
        return phases;
    }

    private boolean add(Assignment result, AggregateFunction function, Schema input, Schema output) {
        Expr partial = Expr.col(result.name());
        switch (function) {
            case COUNT, SUM -> add(result, Expr.call("sum", partial));
            case MIN, MAX -> add(result, Expr.call(function.signature().name(), partial));
            case MEAN -> {
                Expr x = result.value().operands().get(0);
                Type type = new RowBinder(input).bind(x).type();
                if (!type.isNumber()) {
                    return false;
                }
                String count = ColumnNames.unused(output, "(count " + ofRows.size() + ")");
                ofRows.add(new Assignment(count, Expr.call("count", x)));
                // A sum of integers could overflow where their mean cannot.
                Expr sum = Expr.call("sum", type.isFloat() ? x : x.cast(Type.FLOAT64));
                add(
                        new Assignment(result.name(), sum),
                        Expr.call("sum", partial).divide(Expr.call("sum", Expr.col(count))));
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void add(Assignment partial, Expr total) {
        ofRows.add(partial);
        ofGroups.add(new Assignment(partial.name(), total));
    }
}
