package io.dstream.transforms.internal.operator.reshape;

import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.internal.function.FunctionRegistry;
import io.dstream.transforms.internal.function.aggregate.AggregateFunction;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.internal.operator.aggregate.AggregateStep;
import io.dstream.transforms.reshape.Pivot;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The first half of a pivot, whose columns do not depend on the data. It gives a row for each cell: its ids, its names, its value
 * and, if that should be the only one, their count.
 */
record PivotCellsStep(Pivot pivot, UserFunctions functions) implements Step {
    @Override
    public ScanStage plan(Schema input) {
        List<String> names = ColumnNames.exact(input, pivot.names());
        String values = input.field(pivot.values()).name();
        List<String> ids = pivot.ids().isEmpty()
                ? input.names().stream()
                        .filter(name -> !names.contains(name) && !name.equals(values))
                        .toList()
                : ColumnNames.exact(input, pivot.ids());
        if (ids.stream().anyMatch(names::contains)) {
            throw new PlanException("A column of pivot cannot be both an id and a name. Leave it out of one.");
        }
        List<String> cell = new ArrayList<>(ids);
        cell.addAll(names);
        List<Assignment> contents = new ArrayList<>();
        contents.add(new Assignment(
                ColumnNames.unused(input, "(value)"), functions.resolve(Expr.call(function(pivot), Expr.col(values)))));
        if (pivot.aggregate() == null) {
            contents.add(new Assignment(ColumnNames.unused(input, "(count)"), Expr.call("count")));
        }
        return Projection.unsegmenting(input).then(new AggregateStep(cell, contents)::plan);
    }

    /** Returns the ids and the names among the columns that it gives, so that no selector picks one of its own. */
    static Schema keysOf(Schema cells, Pivot pivot) {
        return Schema.of(cells.fields().subList(0, cells.size() - (pivot.aggregate() == null ? 2 : 1)));
    }

    /** Tells whether a cell with no rows is 0 rather than null. */
    boolean counts() {
        return FunctionRegistry.calledBy(functions.resolve(Expr.call(function(pivot))))
                        instanceof AggregateFunction builtIn
                && builtIn.isCount();
    }

    /** Returns those of some functions that a pivot may name. */
    static UserFunctions namedBy(Pivot pivot, UserFunctions known) {
        return pivot.aggregate() == null ? UserFunctions.NONE : known.namedIn(List.of(pivot.aggregate()));
    }

    private static String function(Pivot pivot) {
        return pivot.aggregate() == null ? "first" : pivot.aggregate().toLowerCase(Locale.ROOT);
    }

    @Override
    public String describe() {
        return "cells of " + new PivotStep(pivot, List.of(), functions).describe();
    }
}
