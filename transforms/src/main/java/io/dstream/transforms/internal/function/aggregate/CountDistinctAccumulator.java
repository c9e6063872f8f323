package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.transforms.internal.function.window.MovingAggregate;
import io.dstream.transforms.internal.function.window.MovingCountDistinct;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code count_distinct}. A hash table counts values for as long as it fits, and those that it lacks are then sorted. */
final class CountDistinctAccumulator extends SortingAccumulator {
    private static final int DISTINCT = 1;

    private final KeyEncoder pairs = KeyEncoder.of(GROUP_COLUMN, VALUE_COLUMN);
    private final ColumnBuffer last;
    private @Nullable Seen seen;
    private boolean isFull;

    private record Seen(KeyHashTable table, MemoryReservation allowance) {}

    CountDistinctAccumulator(Type values) {
        super(Type.INT64, values, true, 2);
        last = ColumnBuffer.of(values);
    }

    @Override
    public Function<Run, MovingAggregate> movingForm(Type argument) {
        return MovingCountDistinct::new;
    }

    @Override
    public void open(Run run) {
        super.open(run);
        seen = new Seen(new KeyHashTable(run), MemoryBudget.of(run).newReservation());
    }

    @Override
    void choose(Chunk rows) {
        KeyHashTable table = Objects.requireNonNull(seen).table();
        Column values = rows.column(VALUE_COLUMN);
        if (isFull) {
            int[] numbers = table.find(pairs.encode(rows));
            chosen.keepIf(row -> numbers[row] == KeyHashTable.ABSENT && !values.isNull(row));
            return;
        }
        int next = table.size();
        int[] numbers = table.add(pairs.encode(rows));
        for (int row = 0; next < table.size(); row++) {
            if (numbers[row] == next) {
                next++;
                count(groupOf(rows, row), values.isNull(row) ? 0 : 1);
            }
        }
        chosen.clear();
        isFull = !seen.allowance().hold(table.bytes());
    }

    @Override
    void take(int group, long index, Column values, int from, int to, ColumnBuffer out) {
        int count = index > 0 && values.sameKey(from, last.column(), 0) ? 0 : 1;
        for (int row = from + 1; row < to; row++) {
            count += values.sameKey(row, values, row - 1) ? 0 : 1;
        }
        count(group, count);
        last.clear();
        last.append(values, to - 1, to);
    }

    private void count(int group, int more) {
        set(group, DISTINCT, get(group, DISTINCT) + more);
    }

    @Override
    void conclude(int group, ColumnBuffer out) {
        ((LongColumnBuffer) out).append(get(group, DISTINCT));
    }

    @Override
    public void clear() {
        super.clear();
        isFull = false;
        if (seen != null) {
            seen.table().clear();
            seen.allowance().release();
        }
    }
}
