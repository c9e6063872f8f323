package io.dstream.transforms.internal.operator.reshape;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.aggregate.AggregateStep;
import io.dstream.transforms.reshape.Pivot;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A pivot whose columns are known. It aggregates each cell, lists the cells of each row, and spreads the lists out. */
public record PivotStep(Pivot pivot, List<String> levels) implements Step {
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
    public Stage plan(Schema input) {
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
        String function =
                pivot.aggregate() == null ? "first" : pivot.aggregate().toLowerCase(Locale.ROOT);
        String level = ColumnNames.unused(input, "(level)");
        String value = ColumnNames.unused(input, "(value)");
        String count = ColumnNames.unused(input, "(count)");
        List<String> cell = new ArrayList<>(ids);
        cell.addAll(names);
        AggregateStep cells = new AggregateStep(
                cell,
                List.of(
                        new Assignment(level, levelOf(names, input)),
                        new Assignment(value, Expr.call(function, Expr.col(values))),
                        new Assignment(count, Expr.call("count"))));
        AggregateStep rows = new AggregateStep(
                ids,
                List.of(
                        new Assignment(level, Expr.call("list", Expr.col(level))),
                        new Assignment(value, Expr.call("list", Expr.col(value)))));
        return Projection.unsegmenting(input)
                .then(cells::plan)
                .then(schema -> pivot.aggregate() == null
                        ? SingleCellOperator.stage(schema, cell.size())
                        : Projection.unsegmenting(schema))
                .then(rows::plan)
                .then(lists -> spreading(lists, function.startsWith("count")));
    }

    private ScanStage spreading(Schema lists, boolean counts) {
        List<Field> fields = new ArrayList<>(lists.fields().subList(0, lists.size() - 2));
        Type type = lists.field(lists.size() - 1).type().element();
        levels.forEach(level -> fields.add(new Field(level, type)));
        Schema output = Schema.of(fields);
        boolean areChosen = !pivot.levels().isEmpty();
        return ScanStage.of(
                output,
                wanted -> Request.allColumns(lists),
                (rows, request) -> new PivotOperator(rows, output, levels, counts, areChosen, request));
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
