package io.dstream.transforms.internal.function.aggregate;

import io.dstream.transforms.internal.function.expr.BoundExpr;
import java.util.List;

/** One call of an aggregate: what is computed for each row, and what takes those values in. */
public record BoundAggregate(List<BoundExpr> arguments, Accumulator accumulator) {
    public BoundAggregate(BoundExpr argument, Accumulator accumulator) {
        this(List.of(argument), accumulator);
    }
}
