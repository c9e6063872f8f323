package io.dstream.transforms.window;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.transforms.order.Numbering;
import java.util.List;

/** Applies functions to the rows of each key, by sorting the columns that they read and sorting the results back. */
final class ByKeys implements GroupFunction {
    private final ColumnSubset reads;
    private final int[] keys;
    private final List<GroupFunction> functions;

    ByKeys(int[] keys, List<GroupFunction> functions) {
        this.reads = ColumnSubset.readBy(functions).with(keys);
        this.keys = reads.indexesOf(keys);
        this.functions = functions.stream().map(reads::narrow).toList();
    }

    @Override
    public List<Type> types() {
        return Beside.typesOf(functions);
    }

    @Override
    public ColumnSubset reads() {
        return reads;
    }

    @Override
    public long buffers() {
        return Beside.buffersToRestore(functions);
    }

    @Override
    public Dstream open(Dstream rows, Run run) {
        Numbering numbering = new Numbering(rows.schema());
        Dstream groups = numbering.group(rows, numbering.withinSegments(keys), Request.allColumns(rows.schema()), run);
        return Beside.restoring(groups, numbering, functions, run);
    }
}
