package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.ScanStage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Keeps the last row with each key. It aggregates the rows with their numbers, and sorts by those, so it holds one row for each key. */
final class LastRowsStage implements ScanStage {
    private final Schema input;
    private final int[] keys;
    private final RowNumbering numbering;

    LastRowsStage(Schema input, int[] keys) {
        this.input = input;
        this.keys = IntStream.of(keys).distinct().toArray();
        this.numbering = new RowNumbering(input);
    }

    @Override
    public Schema schema() {
        return input;
    }

    @Override
    public BitSet needs(BitSet wanted) {
        return ColumnNames.union(wanted, keys);
    }

    @Override
    public Footprint footprint(BitSet wanted) {
        ScanStage latest = latest(wanted);
        return latest.footprint(Request.allColumns(latest.schema()))
                .plus(Footprint.ofBuffers(SortOperator.buffers(latest.schema().size())));
    }

    @Override
    public Dstream open(Dstream rows, Request request) {
        Run run = request.run();
        ScanStage latest = latest(request.columns());
        Dstream groups =
                latest.open(numbering.number(rows, run), new Request(run, Request.allColumns(latest.schema())));
        return numbering.restore(ByStep.scatter(groups, numbering.schema(), run), request);
    }

    /** Returns the aggregate whose columns have the names of those that are wanted. */
    private ScanStage latest(BitSet wanted) {
        Schema numbered = numbering.schema();
        BitSet others = numbering.withNumbers(wanted);
        List<Assignment> groups = new ArrayList<>();
        for (int key : keys) {
            Field field = numbered.field(key);
            // A group has the key of its first row, which may be 0.0 where the last has -0.0.
            boolean mayDiffer = field.type().isFloat() || field.type().isNested();
            groups.add(new Assignment(
                    mayDiffer ? ColumnNames.unused(numbered, "(key " + key + ")") : field.name(),
                    Expr.col(field.name())));
            others.set(key, mayDiffer && others.get(key));
        }
        List<Assignment> values = others.stream()
                .mapToObj(numbered.names()::get)
                .map(name -> new Assignment(name, Expr.call("last", Expr.col(name))))
                .toList();
        return AggregateStep.stage(groups, values, numbered);
    }
}
