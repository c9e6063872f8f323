package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.partition.PartitionedRows;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.operator.join.range.BlockBounds;
import io.dstream.transforms.internal.operator.join.range.Bound;
import io.dstream.transforms.internal.operator.join.table.HeldRows;
import io.dstream.transforms.internal.operator.join.table.JoinTable;
import io.dstream.transforms.internal.operator.join.table.KeyedColumns;
import io.dstream.transforms.internal.operator.join.table.RowCollector;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Joins, under a condition, with right rows that all have one key and do not fit in memory. It sorts them by the first bound, cuts
 * them into blocks that do fit, and sends each left row to the blocks in which it may have a match. Of those, all but one do have a
 * row within its bounds, so the copies cost no more than the result. The pairs are then sorted by the numbers of their rows.
 */
final class BlockJoin implements AutoCloseable {
    /** Under forced spill, a block of so few rows is held, or each row would take a file. */
    private static final int FORCED_ROWS = 8;

    private final JoinPlan plan;
    private final JoinPlan ofPairs;
    private final PairCondition condition;
    private final KeyedColumns rightLayout;
    private final long[] key;
    private final MatchCounts counts;
    private final Run run;
    private final PartitionedRows pairs;
    private final PartitionedRows unmatched;

    /** Counts nothing of use, since a left row may go to many blocks or to none, but hears of failures. */
    private final MatchCounts ofBlocks = new MatchCounts();

    /** Takes a plan with numbered left rows, and the encoded key of the right ones. */
    BlockJoin(JoinPlan plan, long[] key, MatchCounts counts) {
        this.key = key;
        this.plan = plan;
        this.ofPairs = plan.ofNumberedPairs();
        this.condition = Objects.requireNonNull(plan.condition());
        this.rightLayout = ofPairs.right();
        this.counts = counts;
        this.run = plan.run();
        this.pairs = new PartitionedRows(ofPairs.output(), ofPairs.outputColumns(), 1, run);
        this.unmatched = new PartitionedRows(rightLayout.schema(), rightLayout.columns(), 1, run);
    }

    /** Joins one partition of each side, and hands over what becomes of the left rows, in their order. */
    void join(PartitionedRows lefts, PartitionedRows rights, int partition, Consumer<Chunk> output) {
        List<Bound> bounds = condition.bounds();
        try (Dstream sorted = bounds.isEmpty()
                ? rights.read(partition)
                : sort(
                        rights.scan(partition),
                        rightLayout.columns(),
                        List.of(bounds.get(0).rightOrder()))) {
            divide(lefts, rights, partition, sorted);
        }
        pairs.flush();
        unmatched.flush();
        counts.noteFailure(ofBlocks.failure());
        int leftNumbers = condition.leftWidth();
        List<SortKey> order = plan.joinType().pairsRows()
                ? SortKey.ascending(leftNumbers, ofPairs.output().size() - 1)
                : SortKey.ascending(leftNumbers);
        try (Dstream sorted = sort(pairs.scan(0), ofPairs.outputColumns(), order);
                Dstream rows = lefts.read(partition)) {
            PairMerger merger = new PairMerger(plan, sorted, counts, output);
            while (rows.next()) {
                merger.merge(rows.chunk());
            }
        }
    }

    /** Returns, after the join, the right rows that matched none, in their order. */
    Dstream unmatchedRight() {
        Schema schema = rightLayout.schema();
        return sort(unmatched.scan(0), rightLayout.columns(), SortKey.ascending(schema.size() - 1));
    }

    private Dstream sort(Dstream rows, BitSet columns, List<SortKey> order) {
        return SortOperator.open(rows, order, new Request(run, columns));
    }

    /** Joins a partition by blocks, given its right rows in order, whose stream it closes. */
    private void divide(PartitionedRows lefts, PartitionedRows rights, int partition, Dstream sorted) {
        int count = blocksFor(rights.size(partition), rights.bytes(partition));
        KeyedColumns leftLayout = ofPairs.left();
        try (PartitionedRows blocks = new PartitionedRows(rightLayout.schema(), rightLayout.columns(), count, run);
                PartitionedRows routed = new PartitionedRows(leftLayout.schema(), leftLayout.columns(), count, run)) {
            BlockBounds bounds = cut(sorted, (rights.size(partition) + count - 1) / count, blocks);
            route(lefts.read(partition), bounds, routed);
            for (int block = 0; block < count; block++) {
                if (routed.size(block) == 0) {
                    if (plan.joinType().keepsUnmatchedRight()) {
                        unmatched.addAll(0, blocks.scan(block));
                    }
                } else if (!joinIfFitting(routed, blocks, block)) {
                    divide(routed, blocks, block, blocks.read(block));
                }
            }
        }
    }

    /** Aims at blocks of half the room, since their rows may differ in length. */
    private int blocksFor(long rows, long bytes) {
        long room = Math.max(MemoryBudget.of(run).newReservation().limit() / 2, 1);
        long needed = (2 * bytes + rows * (RowCollector.BYTES_PER_BOUNDED_ROW + 2 * Long.BYTES)) / room + 1;
        int columns = Math.max(
                rightLayout.columns().cardinality(), ofPairs.left().columns().cardinality());
        return (int) Math.max(2, Math.min(needed, PartitionedRows.fanOut(columns, run)));
    }

    private BlockBounds cut(Dstream sorted, long rowsInBlock, PartitionedRows blocks) {
        BlockBounds bounds = new BlockBounds(condition.bounds());
        try (sorted) {
            for (long done = 0; sorted.next(); ) {
                Chunk rows = sorted.chunk();
                for (int from = 0; from < rows.size(); ) {
                    int block = (int) (done / rowsInBlock);
                    int to = (int) Math.min(rows.size(), from + rowsInBlock - done % rowsInBlock);
                    Chunk some = rows.slice(from, to);
                    blocks.add(block, some);
                    bounds.addRights(block, some);
                    done += to - from;
                    from = to;
                }
            }
        }
        blocks.flush();
        return bounds;
    }

    private void route(Dstream lefts, BlockBounds bounds, PartitionedRows routed) {
        boolean isOneEnough = !plan.joinType().pairsRows() && !condition.hasTest();
        ChunkBuffer buffer =
                new ChunkBuffer(ofPairs.left().schema(), ofPairs.left().columns());
        int[] keyColumns = plan.left().keys();
        KeyEncoder keys = KeyEncoder.of(keyColumns);
        Selection open = new Selection();
        Selection[] admitted = new Selection[routed.partitions()];
        Arrays.setAll(admitted, block -> new Selection());
        try (lefts) {
            while (lefts.next()) {
                Chunk rows = lefts.chunk();
                keys.encode(rows);
                open.selectAll(rows.size());
                open.keepIf(row -> keys.compare(row, key) == 0 && !JoinColumns.hasNullKey(rows, keyColumns, row));
                bounds.route(rows, open, isOneEnough, admitted);
                for (int block = 0; block < routed.partitions(); block++) {
                    if (admitted[block].size() > 0) {
                        routed.add(block, buffer.filter(rows, admitted[block]));
                        admitted[block].clear();
                    }
                }
            }
        }
        routed.flush();
    }

    private boolean joinIfFitting(PartitionedRows lefts, PartitionedRows rights, int block) {
        RowCollector collector = new RowCollector(rightLayout, run);
        collector.useReserve();
        if (rights.size(block) <= (Stress.FORCED_SPILL.isOn(run.settings()) ? FORCED_ROWS : 1)) {
            collector.ignoreBudget();
        }
        boolean fits;
        HeldRows held;
        try (Dstream overflow = MorselScan.append(rights.scan(block), collector, run)) {
            fits = !overflow.next();
        } finally {
            held = collector.finish(false);
        }
        try (held) {
            if (fits) {
                HashJoin join = new HashJoin(ofPairs, new JoinTable(held), false, ofBlocks);
                pairs.addAll(0, join.probe(lefts.scan(block)));
                if (plan.joinType().keepsUnmatchedRight()) {
                    unmatched.addAll(0, join.unmatchedRight(rightLayout.schema()));
                }
            }
            return fits;
        }
    }

    @Override
    public void close() {
        try (unmatched) {
            pairs.close();
        }
    }
}
