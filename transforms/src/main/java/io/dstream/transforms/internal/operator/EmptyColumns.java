package io.dstream.transforms.internal.operator;

import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.Inference;
import io.dstream.transforms.step.ScanStage;
import java.util.List;
import java.util.function.Function;

/** Lets a step on numbers take a column that is text only because its file has no values in it. */
public final class EmptyColumns {
    private EmptyColumns() {}

    /** Plans a stage for an input in which such columns, among those at some positions, are float64. */
    public static ScanStage asNumbers(Schema input, int[] positions, Function<Schema, ScanStage> plan) {
        List<Assignment> columns = null;
        for (int position : positions) {
            if (Inference.stemsFromUntyped(input.field(position))) {
                String name = input.field(position).name();
                columns = columns == null ? ExpressionStage.passing(input.names()) : columns;
                columns.set(position, new Assignment(name, Expr.col(name).cast(Type.FLOAT64)));
            }
        }
        return columns == null ? plan.apply(input) : new ExpressionStage(input, columns).then(plan);
    }
}
