package io.dstream.transforms.internal.operator.reshape;

import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.Inference;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.SliceOperator;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.internal.operator.aggregate.AggregateStep;
import io.dstream.transforms.reshape.Pivot;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.List;

/** The second half of a pivot. It lists the cells of each row, which a {@link PivotCellsStep} gives, and spreads the lists out. */
record PivotRowsStep(Pivot pivot, List<String> levels, UserFunctions functions) implements Step {
    @Override
    public ScanStage plan(Schema cells) {
        Schema keyColumns = PivotCellsStep.keysOf(cells, pivot);
        int keys = keyColumns.size();
        List<String> names = ColumnNames.exact(keyColumns, pivot.names());
        List<String> ids = cells.names().subList(0, keys).stream()
                .filter(name -> !names.contains(name))
                .toList();
        String value = cells.names().get(keys);
        String level = ColumnNames.unused(cells, "(level)");
        AggregateStep rows = new AggregateStep(
                ids,
                List.of(
                        new Assignment(level, Expr.call("list", Expr.col(level))),
                        new Assignment(value, Expr.call("list", Expr.col(value)))));
        ScanStage checked =
                pivot.aggregate() == null ? new SingleCellStage(cells, keys) : Projection.unsegmenting(cells);
        return checked.then(schema -> findingLevels(schema, names, level))
                .then(rows::plan)
                .then(lists -> spreading(lists, cells.field(keys)));
    }

    private ScanStage findingLevels(Schema cells, List<String> names, String level) {
        Schema output = ColumnNames.withOwn(cells, level, Type.INT64);
        boolean areChosen = !pivot.levels().isEmpty();
        return ScanStage.of(
                output,
                wanted -> Request.allColumns(cells),
                (rows, request) -> MorselScan.append(
                        rows,
                        new LevelOperator(cells, output, names, levels, areChosen, request.run()),
                        request.run()));
    }

    private ScanStage spreading(Schema lists, Field cell) {
        List<Field> fields = new ArrayList<>(lists.fields().subList(0, lists.size() - 2));
        Type type = lists.field(lists.size() - 1).type().element();
        levels.forEach(level -> fields.add(Inference.computed(level, type, List.of(cell))));
        Schema output = Schema.of(fields);
        boolean counts = new PivotCellsStep(pivot, functions).counts();
        return ScanStage.of(
                output,
                wanted -> Request.allColumns(lists),
                (rows, request) -> MorselScan.append(
                        SliceOperator.forCells(rows, levels.size(), request.run()),
                        new RowOperator(output, () -> new CellSpreader(output, levels.size(), type, counts)),
                        request.run()));
    }

    @Override
    public String describe() {
        return new PivotStep(pivot, levels, functions).describe();
    }
}
