package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.ListColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code list}: the values in order, nulls included, so that several lists stay aligned. */
final class ListAccumulator extends SortingAccumulator {
    private static final int BYTES = 1;

    /** A list is copied on its way out, into buffers with room to grow. */
    private static final int COPIES = 2;

    private @Nullable MemoryBudget budget;

    ListAccumulator(Type values) {
        super(Type.listOf(values), values, false, 2);
    }

    @Override
    public void open(Run run) {
        super.open(run);
        budget = MemoryBudget.of(run);
    }

    @Override
    void choose(Chunk rows) {
        Column values = rows.column(VALUE_COLUMN);
        long share = Objects.requireNonNull(budget).step() / COPIES;
        for (int row = 0; row < rows.size(); row++) {
            int group = groupOf(rows, row);
            set(group, BYTES, get(group, BYTES) + values.byteSize(row, row + 1));
            if (get(group, BYTES) > share) {
                throw budget.exceeded("The list of one group", share, "Group by more keys");
            }
        }
    }

    @Override
    public int fit(int first, int count) {
        return fitBy(BYTES, first, count);
    }

    @Override
    void take(int group, long index, Column values, int from, int to, ColumnBuffer out) {
        ((ListColumnBuffer) out).elements().append(values, from, to);
    }

    @Override
    void conclude(int group, ColumnBuffer out) {
        if (get(group, COUNT) == 0) {
            out.appendNull();
        } else {
            ((ListColumnBuffer) out).finishRow();
        }
    }
}
