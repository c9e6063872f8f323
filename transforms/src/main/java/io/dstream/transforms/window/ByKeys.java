package io.dstream.transforms.window;

import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.transforms.order.Numbering;
import io.dstream.transforms.step.ColumnNames;
import java.util.BitSet;
import java.util.List;

/** Applies functions to the rows of each key, by sorting the columns that they read and sorting the results back. */
final class ByKeys implements GroupFunction {
    private final Numbering numbering;
    private final int[] keys;
    private final List<GroupFunction> functions;
    private final BitSet arguments = new BitSet();

    ByKeys(Schema input, int[] keys, List<GroupFunction> functions) {
        this.numbering = new Numbering(Fork.unkeyed(input));
        this.keys = keys;
        this.functions = functions;
        functions.forEach(function -> arguments.or(function.reads()));
    }

    @Override
    public List<Type> types() {
        return Beside.typesOf(functions);
    }

    @Override
    public BitSet reads() {
        return ColumnNames.union(arguments, keys);
    }

    @Override
    public Dstream open(Dstream rows, Run run) {
        Dstream groups = numbering.group(rows, numbering.withinSegments(keys), arguments, run);
        return Beside.restoring(groups, numbering, functions, run);
    }
}
