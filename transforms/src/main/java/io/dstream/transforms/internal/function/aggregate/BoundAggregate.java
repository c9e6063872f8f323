package io.dstream.transforms.internal.function.aggregate;

import io.dstream.transforms.internal.function.expr.BoundExpr;
import java.util.List;

/**
 * One call of an aggregate.
 *
 * @param arguments what is computed for each row
 * @param accumulator what takes those values in
 */
public record BoundAggregate(List<BoundExpr> arguments, Accumulator accumulator) {
    public BoundAggregate(BoundExpr argument, Accumulator accumulator) {
        this(List.of(argument), accumulator);
    }
}
