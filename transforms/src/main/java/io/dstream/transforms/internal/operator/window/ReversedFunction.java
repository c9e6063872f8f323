package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.internal.hash.SortKey;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import io.dstream.transforms.step.Transform;
import java.util.List;

/** Applies a function to the rows of each segment from last to first. */
final class ReversedFunction extends BaseWindowFunction {
    private final WindowFunction function;

    ReversedFunction(WindowFunction function) {
        super(function.types(), function.reads());
        this.function = function;
    }

    @Override
    public long buffers() {
        return WindowOperator.buffersToRestore(List.of(function));
    }

    @Override
    public Dstream open(Dstream rows, Run run) {
        RowNumbering numbering = new RowNumbering(rows.schema());
        List<SortKey> order = numbering.withinSegments();
        order.add(new SortKey(numbering.row(), true));
        Dstream sorted = new SortOperator(
                numbering.number(rows),
                order,
                new Request(run, numbering.withNumbers(Request.allColumns(rows.schema()))));
        Dstream segments = !rows.schema().isSegmented()
                ? sorted
                : new Transform(sorted, sorted.schema().segmentedBy(List.of())) {
                    @Override
                    protected Chunk apply(Chunk chunk) {
                        return Chunk.of(schema(), chunk.size(), chunk.columns(), (LongColumn)
                                chunk.column(numbering.segment()));
                    }
                };
        return WindowOperator.restoring(segments, numbering, List.of(reads().narrow(function)), run);
    }
}
