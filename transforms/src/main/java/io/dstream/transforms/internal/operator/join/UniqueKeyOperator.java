package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.aggregate.MarkDistinctOperator;
import io.dstream.transforms.step.Transform;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes on a table of a join up to the first row that repeats a key, and then fails. */
final class UniqueKeyOperator extends Transform {
    private final String side;
    private final int[] keys;
    private final List<String> names;
    private long rowsBefore;
    private @Nullable DataException failure;

    UniqueKeyOperator(Dstream rows, String side, int[] keys, BitSet present, Run run) {
        super(new MarkDistinctOperator(rows, keys, present, run), rows.schema());
        this.side = side;
        this.keys = keys;
        this.names = Arrays.stream(keys).mapToObj(rows.names()::get).toList();
    }

    @Override
    protected @Nullable Chunk produce() {
        if (failure != null) {
            throw failure;
        }
        return super.produce();
    }

    @Override
    protected Chunk apply(Chunk chunk) {
        LongColumn firsts = MarkDistinctOperator.marks(chunk);
        int row = 0;
        while (row < chunk.size() && (firsts.raw(row) != 0 || hasNullKey(chunk, row))) {
            row++;
        }
        if (row < chunk.size()) {
            failure = new DataException("The " + side + " table of join should have each key once, but row "
                    + (rowsBefore + row + 1) + " repeats " + ColumnNames.key(names, chunk, keys, row)
                    + ". List such rows with duplicates, or drop them with distinct.");
        }
        rowsBefore += chunk.size();
        return chunk.with(schema(), Arrays.copyOf(chunk.columns(), schema().size()))
                .slice(0, row);
    }

    private boolean hasNullKey(Chunk chunk, int row) {
        for (int key : keys) {
            if (chunk.column(key).isNull(row)) {
                return true;
            }
        }
        return false;
    }

    @Override
    protected void forget() {
        rowsBefore = 0;
        failure = null;
    }
}
