package io.dstream.transforms.internal.operator.window;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import java.util.List;

/** Applies functions to the rows of each key, by sorting the columns that they read and sorting the results back. */
final class PartitionedFunction extends BaseWindowFunction {
    private final int[] keys;
    private final List<WindowFunction> functions;

    PartitionedFunction(int[] keys, List<WindowFunction> functions) {
        super(WindowOperator.typesOf(functions), ColumnSubset.readBy(functions).with(keys));
        this.keys = reads().indexesOf(keys);
        this.functions = functions.stream().map(reads()::narrow).toList();
    }

    @Override
    public long buffers() {
        return WindowOperator.buffersToRestore(functions);
    }

    @Override
    public Dstream open(Dstream rows, Run run) {
        RowNumbering numbering = new RowNumbering(rows.schema());
        Dstream groups = numbering.group(rows, numbering.withinSegments(keys), Request.allColumns(rows.schema()), run);
        return WindowOperator.restoring(groups, numbering, functions, run);
    }
}
