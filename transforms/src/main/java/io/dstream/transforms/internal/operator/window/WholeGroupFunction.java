package io.dstream.transforms.internal.operator.window;

import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.internal.operator.aggregate.AggregateStep;
import io.dstream.transforms.step.ScanStage;
import java.util.ArrayList;
import java.util.List;

/** Aggregates over the whole of each segment, which the step {@code aggregate} works out. */
final class WholeGroupFunction implements WindowFunction {
    private final AggregateStep step;
    private final ScanStage stage;

    WholeGroupFunction(Schema input, List<Assignment> aggregates) {
        List<Assignment> counted = new ArrayList<>(aggregates);
        counted.add(new Assignment("(rows)", Expr.call("count")));
        step = new AggregateStep(List.of(), counted);
        stage = step.plan(input.isSegmented() ? input.segmentedBy(List.of()) : input);
    }

    @Override
    public List<Type> types() {
        List<Field> fields = stage.schema().fields();
        return fields.subList(0, fields.size() - 1).stream().map(Field::type).toList();
    }

    @Override
    public ColumnSubset reads() {
        return ColumnSubset.of(
                stage.needs(Request.allColumns(stage.schema())).stream().toArray());
    }

    @Override
    public long buffers() {
        return stage.footprint(Request.allColumns(stage.schema())).buffers()
                + stage.schema().size();
    }

    @Override
    public boolean repeats() {
        return true;
    }

    @Override
    public Dstream open(Dstream rows, Run run) {
        // The rows have fewer columns than the planned input and, with keys, segments that it lacked.
        return step.plan(rows.schema()).open(rows, new Request(run, Request.allColumns(stage.schema())));
    }
}
