package io.dstream.transforms.internal.operator.reshape;

import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.reshape.Pivot;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.List;

/** A pivot whose columns are known. */
public record PivotStep(Pivot pivot, List<String> levels, UserFunctions functions) implements UserFunctions.Caller {
    /** Returns the name of the column that a row's value goes in. */
    static Expr levelOf(List<String> names, Schema input) {
        List<Object> parts = new ArrayList<>();
        for (String name : names) {
            Expr value = Expr.col(name);
            // -0.0 is the same key as 0.0, so it must have the same name.
            Expr spelt = input.field(name).type().isFloat()
                    ? Expr.when(value.eq(0), "0.0").otherwise(value.cast(Type.STRING))
                    : value.cast(Type.STRING);
            Expr text = Expr.call("coalesce", spelt, "null");
            parts.add(Expr.call("coalesce", Expr.call("null_if", text, ""), "empty"));
            parts.add("_");
        }
        return names.size() == 1
                ? Expr.lit(parts.get(0))
                : Expr.call("concat", parts.subList(0, parts.size() - 1).toArray());
    }

    @Override
    public Step using(UserFunctions known) {
        return new PivotStep(pivot, levels, PivotCellsStep.namedBy(pivot, known));
    }

    @Override
    public Stage plan(Schema input) {
        return new PivotCellsStep(pivot, functions).plan(input).then(new PivotRowsStep(pivot, levels, functions)::plan);
    }

    @Override
    public Locality locality() {
        return new Locality(Locality.Kind.GROUPS, pivot.ids());
    }

    @Override
    public String describe() {
        String cell = pivot.aggregate() == null ? pivot.values() : pivot.aggregate() + "(" + pivot.values() + ")";
        return "pivot " + cell + " by " + String.join(", ", pivot.names());
    }
}
