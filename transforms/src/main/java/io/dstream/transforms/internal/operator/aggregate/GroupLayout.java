package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.partition.PartitionedRows;
import io.dstream.transforms.internal.function.aggregate.AggregateCall;
import io.dstream.transforms.internal.function.aggregate.GroupMemory;
import io.dstream.transforms.internal.function.aggregate.GroupStates;
import io.dstream.transforms.internal.function.bind.Aggregation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Says what the tables of one step take in and give out. They give totals, followed by the number of each group's first row. */
final class GroupLayout {
    private static final Field ROW_NUMBER = new Field("(row)", Type.INT64);
    private static final int MOST_RESULTS_AT_ONCE = 8192;
    private static final int TINY_RESULTS_AT_ONCE = 16;
    private static final long MOST_RESULT_BYTES = 1 << 21;

    /** The columns that are hashed. With none, there is one group. */
    final int[] keys;

    /** The first of those, which are read back from the table, into the totals at the same positions. */
    final int[] decodedKeys;

    final Schema rows;

    /** The columns of the rows, without segments, and their numbers. */
    final Schema numberedRows;

    final Schema totals;
    final int resultsAtOnce;
    final long resultBytes;

    private final List<AggregateCall> calls = new ArrayList<>();
    private final int firstMarks;
    private boolean mayReduce = true;
    private boolean holdsValues;

    private GroupLayout(Schema rows, int[] keys, int[] decodedKeys, int firstMarks, Schema ownTotals, Run run) {
        MemoryBudget budget = MemoryBudget.of(run);
        this.rows = rows;
        this.keys = keys;
        this.decodedKeys = decodedKeys;
        this.firstMarks = firstMarks;
        this.numberedRows = numbered(rows);
        this.totals = numbered(ownTotals);
        this.resultsAtOnce = budget.chunkRows(
                Stress.TINY_MORSELS.isOn(run.settings()) ? TINY_RESULTS_AT_ONCE : MOST_RESULTS_AT_ONCE);
        this.resultBytes = Math.min(budget.slot() / 4, MOST_RESULT_BYTES);
    }

    /** Returns that of an aggregation, whose keys from some position on are hashed. The rows are its arguments and marks. */
    static GroupLayout of(Aggregation aggregation, int firstHashed, Schema rows, boolean areCutsRepeatable, Run run) {
        int[] keys = IntStream.range(firstHashed, aggregation.keyCount()).toArray();
        // Nothing tells where the words of a nested key end.
        int[] decoded = IntStream.of(keys)
                .takeWhile(key -> !rows.field(key).type().isNested())
                .toArray();
        GroupLayout layout = new GroupLayout(
                rows, keys, decoded, aggregation.argumentSchema().size(), aggregation.totalsSchema(), run);
        for (AggregateCall call : aggregation.calls()) {
            if (call.total() < firstHashed || call.total() >= firstHashed + decoded.length) {
                layout.calls.add(call);
            }
            layout.holdsValues |= call.accumulator().holdsValues();
            layout.mayReduce &= areCutsRepeatable || !call.accumulator().showsMerges();
        }
        return layout;
    }

    /** Returns that of tables that only find the first row with each key, which is all columns. */
    static GroupLayout ofFirstRows(Schema keyColumns, Run run) {
        return new GroupLayout(
                keyColumns, IntStream.range(0, keyColumns.size()).toArray(), new int[0], 0, Schema.of(), run);
    }

    private static Schema numbered(Schema schema) {
        List<Field> fields = new ArrayList<>(schema.fields());
        fields.add(ROW_NUMBER);
        return Schema.of(fields);
    }

    /** Returns the position of the row numbers among the totals. */
    int firstRowPosition() {
        return totals.size() - 1;
    }

    /** Tells whether results are the same in every run if morsels are reduced to partial states. */
    boolean mayReduce() {
        return mayReduce;
    }

    /** Tells whether the work on the results grows with the rows, and not just with the groups. */
    boolean holdsValues() {
        return holdsValues;
    }

    GroupStates newStates(GroupMemory memory) {
        return new GroupStates(calls, firstMarks, memory);
    }

    /** Returns a file for totals, whose partitions can be merged by first row. */
    PartitionedRows newTotalsFile(int partitions, GroupMemory memory) {
        return memory.own(
                new PartitionedRows(totals, Request.allColumns(totals), firstRowPosition(), partitions, memory.run()));
    }
}
