package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Place;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.aggregate.MarkDistinctOperator;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Passes on a table of a join up to the first row that repeats a key, and then fails. */
final class UniqueKeyOperator extends BaseOperator {
    private final String side;
    private final int[] keys;
    private final List<String> names;

    private UniqueKeyOperator(Schema schema, String side, int[] keys) {
        super(schema, 0);
        this.side = side;
        this.keys = keys;
        this.names = Arrays.stream(keys).mapToObj(schema.names()::get).toList();
    }

    static Dstream check(Dstream rows, String side, int[] keys, BitSet present, Run run) {
        Dstream marked = MarkDistinctOperator.open(rows, keys, present, run);
        return MorselScan.append(marked, new UniqueKeyOperator(rows.schema(), side, keys), run);
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new RowOperator(schema, () -> chunk -> check(chunk, morsel)).newLane(morsel);
    }

    private Chunk check(Chunk chunk, Morsel morsel) {
        LongColumn firsts = MarkDistinctOperator.marks(chunk);
        int row = 0;
        while (row < chunk.size() && (firsts.raw(row) != 0 || JoinColumns.hasNullKey(chunk, keys, row))) {
            row++;
        }
        if (row < chunk.size()) {
            String key = ColumnNames.key(names, chunk, keys, row);
            morsel.failAt(
                    row,
                    number -> new DataException(Diagnostic.of("The " + side
                                    + " table of join should have each key once, but row " + (number + 1) + " repeats "
                                    + key + ". List such rows with duplicates, or drop them with distinct.")
                            .about(key)
                            .at(Place.row("", number + 1))));
        }
        return chunk.with(schema, Arrays.copyOf(chunk.columns(), schema.size())).slice(0, row);
    }
}
