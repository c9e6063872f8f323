package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.ListColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code list}: the values in order, nulls included, so that several lists stay aligned. */
final class ListAccumulator extends Accumulator {
    private static final int COUNT = 0;
    private static final int BYTES = 1;

    /** Where the group's values end, once they are together. */
    private static final int END = 2;

    /** A list is copied on its way out, into buffers with room to grow. */
    private static final int COPIES_OF_RESULT = 2;

    /** The log grows by copying, and is then put in order. */
    private static final int COPIES_OF_LOG = 3;

    /** The log's text is held in one array. */
    private static final long MOST_LOGGED_BYTES = 1 << 29;

    private static final int MOST_BYTES_KEPT = 1 << 18;

    private final @Nullable GroupMemory memory;
    private ColumnBuffer log;
    private LongColumnBuffer owners = new LongColumnBuffer(Type.INT64);
    private long loggedBytes;

    /** The rows at hand, and in the end the whole log by group. */
    private ColumnBuffer gathered;

    private int[] order = {};

    ListAccumulator(Type values, @Nullable GroupMemory memory) {
        super(Type.listOf(values), 3);
        this.memory = memory;
        this.log = ColumnBuffer.of(values);
        this.gathered = ColumnBuffer.of(values);
    }

    @Override
    Accumulator newEmpty(@Nullable GroupMemory groupMemory) {
        return new ListAccumulator(log.type(), groupMemory);
    }

    @Override
    boolean canMerge() {
        return false;
    }

    @Override
    void addRows(Column[] arguments, GroupedRows rows) {
        Column values = arguments[0];
        LongColumn condition = arguments.length > 1 ? (LongColumn) arguments[1] : null;
        MemoryBudget budget = Objects.requireNonNull(memory).budget();
        long share = budget.step() / COPIES_OF_RESULT;
        int most = rows.to - rows.from;
        order = order.length < most ? new int[most + most / 4] : order;
        int count = 0;
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            if (condition != null && (condition.isNull(row) || condition.raw(row) == 0)) {
                continue;
            }
            int group = rows.groups[row];
            long bytes = values.byteSize(row, row + 1);
            order[count++] = row;
            owners.append(group);
            loggedBytes += bytes + Long.BYTES;
            increase(group, COUNT, 1);
            increase(group, BYTES, bytes);
            if (get(group, BYTES) > share) {
                throw budget.exceeded("The list of one group", share, "Group by more keys");
            }
        }
        gathered.gather(values, order, count);
        log.append(gathered.column(), 0, count);
    }

    @Override
    public boolean holdsValues() {
        return true;
    }

    @Override
    long spillableBytes() {
        return loggedBytes > MOST_LOGGED_BYTES ? GroupStates.TOO_MANY_BYTES : COPIES_OF_LOG * loggedBytes;
    }

    @Override
    void spill(int groups) {
        if (loggedBytes > 0) {
            if (spilled == null) {
                spilled = new SpilledValues(
                        log.type(), Objects.requireNonNull(memory), this::bytesOfGroup, this::loadPart);
            }
            spilled.add(owners.column(), log.column());
            spilled.flush();
            clearLog();
        }
    }

    private void clearLog() {
        if (loggedBytes > MOST_BYTES_KEPT) {
            log = ColumnBuffer.of(log.type());
            gathered = ColumnBuffer.of(log.type());
            owners = new LongColumnBuffer(Type.INT64);
            order = new int[0];
        }
        log.clear();
        owners.clear();
        loggedBytes = 0;
    }

    @Override
    void complete(int groups) {
        if (spilled == null) {
            bringTogether(0, groups);
        } else {
            spill(groups);
            spilled.complete(groups);
        }
    }

    /**
     * Orders the log, which has the values of some groups, by group. It goes in batches, because a long loop that runs once stays in
     * profiled code, where threads also contend for the counters.
     */
    private void bringTogether(int from, int to) {
        for (int first = from, start = 0; first < to; first += GroupedRows.BATCH) {
            start = placeGroups(first, Math.min(first + GroupedRows.BATCH, to), start);
        }
        LongColumn groups = owners.column();
        order = order.length < groups.size() ? new int[groups.size()] : order;
        for (int first = 0; first < groups.size(); first += GroupedRows.BATCH) {
            placeRows(groups, first, Math.min(first + GroupedRows.BATCH, groups.size()));
        }
        gathered.gather(log.column(), order, groups.size());
    }

    /** Gives some groups room for their values from a place on, and returns where that ends. */
    private int placeGroups(int from, int to, int place) {
        int start = place;
        for (int group = from; group < to; group++) {
            set(group, END, start);
            start += (int) get(group, COUNT);
        }
        return start;
    }

    private void placeRows(LongColumn groups, int from, int to) {
        for (int row = from; row < to; row++) {
            int group = (int) groups.raw(row);
            order[(int) page(group)[start(group) + END]++] = row;
        }
    }

    private long bytesOfGroup(int group) {
        return COPIES_OF_LOG * (get(group, BYTES) + get(group, COUNT) * Long.BYTES);
    }

    private void loadPart(SpilledValues.Part part) {
        clearLog();
        part.forEachChunk(chunk -> {
            owners.append(chunk.column(SpilledValues.GROUP), 0, chunk.size());
            log.append(chunk.column(SpilledValues.VALUE), 0, chunk.size());
            loggedBytes += chunk.byteSize(0, chunk.size());
        });
        bringTogether(part.from(), part.to());
    }

    @Override
    long resultBytes(int from, int to) {
        long bytes = 0;
        for (int group = from; group < to; group++) {
            bytes += get(group, BYTES);
        }
        return bytes;
    }

    @Override
    void appendResults(int from, int to, ColumnBuffer out) {
        ListColumnBuffer lists = (ListColumnBuffer) out;
        int end = lists.elements().size();
        for (int group = from; group < to; group++) {
            end += (int) get(group, COUNT);
            if (get(group, COUNT) == 0) {
                out.appendNull();
            } else {
                lists.finishRow(end);
            }
        }
        if (from < to) {
            // The values of neighbouring groups follow each other.
            lists.elements()
                    .append(gathered.column(), (int) (get(from, END) - get(from, COUNT)), (int) get(to - 1, END));
        }
    }

    @Override
    void clear() {
        clearLog();
        spilled = null;
    }
}
