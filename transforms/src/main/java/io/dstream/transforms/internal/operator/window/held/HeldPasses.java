package io.dstream.transforms.internal.operator.window.held;

import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import io.dstream.transforms.step.Projection;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/** What the passes over held rows have in common. */
public final class HeldPasses {
    private HeldPasses() {}

    /** Returns the lanes of a source that unpacks some columns. */
    static int lanes(BitSet columns, Run run) {
        return run.settings().threads() == 1 ? 1 : MemoryBudget.of(run).ringSlots(columns.cardinality());
    }

    /** Returns the columns of a stream that a request names, in the order of some keys, which come out too. */
    public static Dstream sort(Dstream rows, Request request, int... keys) {
        return SortOperator.open(
                rows, SortKey.ascending(keys), new Request(request.run(), ColumnNames.union(request.columns(), keys)));
    }

    /** Returns some keys of rows that a numbering has numbered, led by their segments if they had any. */
    public static int[] withinSegments(RowNumbering numbering, int... keys) {
        return numbering.withinSegments(keys).stream()
                .mapToInt(SortKey::position)
                .toArray();
    }

    /** Returns all columns of a schema, followed by some results under names of no account. */
    public static Projection appending(Schema schema, List<Type> types) {
        Projection.Builder output = Projection.from(schema);
        for (int index = 0; index < types.size(); index++) {
            output.add(new Field(ColumnNames.unused(schema, "(result " + index + ")"), types.get(index)));
        }
        return output.build();
    }

    /** Has lanes with so many turns take all rows of a stream, which it closes. */
    public static void drain(Dstream rows, int turns, Run run, Function<Morsel, MorselOperator.SinkLane> newLane) {
        try (Dstream drained = MorselScan.append(rows, MorselOperator.sink(turns, newLane), run)) {
            drained.next();
        }
    }
}
