package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Selection;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import io.dstream.transforms.internal.operator.window.held.Block;
import io.dstream.transforms.internal.operator.window.held.HeldPasses;
import io.dstream.transforms.internal.operator.window.held.Lookahead;
import io.dstream.transforms.internal.operator.window.held.RowFailures;
import io.dstream.transforms.internal.operator.window.held.StoredResults;
import io.dstream.transforms.step.Projection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finishes the rows that came after the states of a {@link WindowOperator} had outgrown their share, by sorting them into their groups
 * and their results back. A group that has a state goes on from it, so the results are the same to the last bit. Each state is
 * dropped when its group ends.
 */
final class SortedRemainder implements Lookahead {
    private final KernelPlan plan;
    private final List<GroupPartition> partitions;
    private final @Nullable RowFailures badRows;
    private final Runnable dropStates;

    /** Takes what hears of all bad rows, if they are not to fail the stream, and what frees the partitions. */
    SortedRemainder(
            KernelPlan plan, List<GroupPartition> partitions, @Nullable RowFailures badRows, Runnable dropStates) {
        this.plan = plan;
        this.partitions = partitions;
        this.badRows = badRows;
        this.dropStates = dropStates;
    }

    @Override
    public BitSet reads() {
        return plan.reads();
    }

    @Override
    public long buffers() {
        return plan.buffersToSort();
    }

    @Override
    public Results resolve(Block block) {
        RowFailures.First first = new RowFailures.First();
        RowNumbering numbering = new RowNumbering(plan.input);
        int[] keys = HeldPasses.withinSegments(numbering, plan.keys);
        Request request = new Request(block.run(), numbering.withNumbers(reads()));
        Dstream sorted = HeldPasses.sort(block.scanNumbered(reads()), request, keys);
        Projection output = HeldPasses.appending(numbering.schema(), plan.types());
        MorselOperator resumer = new Resumer(numbering, output, keys, badRows != null ? badRows : first, block.run());
        return StoredResults.sortedBack(MorselScan.append(sorted, resumer, block.run()), block, false, first);
    }

    /** A partition, and the group that it has come to. */
    private static final class ResumedPartition {
        final GroupPartition partition;
        final long bytesOfEarlierValues;
        long @Nullable [] key;
        int group = KeyHashTable.ABSENT;

        ResumedPartition(GroupPartition partition) {
            this.partition = partition;
            this.bytesOfEarlierValues = partition.states.storedBytes();
        }
    }

    private final class Resumer extends BaseOperator {
        private final RowNumbering numbering;
        private final int[] keys;
        private final RowFailures bad;
        private final Run run;
        private final Projection output;
        private final List<ResumedPartition> resumed = new ArrayList<>();

        Resumer(RowNumbering numbering, Projection output, int[] keys, RowFailures bad, Run run) {
            super(output.schema(), partitions.size());
            this.numbering = numbering;
            this.keys = keys;
            this.bad = bad;
            this.run = run;
            this.output = output;
            partitions.forEach(partition -> resumed.add(new ResumedPartition(partition)));
        }

        @Override
        public Lane newLane(Morsel morsel) {
            return new ResumingLane();
        }

        @Override
        public boolean readsAll() {
            return true;
        }

        @Override
        public @Nullable Dstream finish() {
            resumed.clear();
            dropStates.run();
            return null;
        }

        private final class ResumingLane implements Lane {
            private final KernelRunner runner = new KernelRunner(plan, run);
            private final HashedKeys hashed = new HashedKeys(plan.keys);
            private final KeyEncoder groupKeys = KeyEncoder.of(keys);
            private final Selection ended = new Selection();
            private @Nullable Chunk rows;

            @Override
            public void prepare(Chunk chunk) {
                rows = chunk;
                groupKeys.encode(chunk);
                runner.start(chunk.size());
                runner.orderByPartition(hashed.encode(chunk).partition(turns()), 0);
                runner.load(chunk);
            }

            @Override
            public void takeTurn(int turn) {
                ResumedPartition own = resumed.get(turn);
                KernelStates states = own.partition.states;
                boolean goesOn = false;
                ended.clear();
                if (hashed.start(turn) < hashed.end(turn)) {
                    findGroups(own, turn);
                    runner.run(states, hashed.start(turn), hashed.end(turn));
                    states.requireRoomForFrames(own.group, own.bytesOfEarlierValues, MemoryBudget.of(run));
                    goesOn = runner.order[hashed.end(turn) - 1] == hashed.size() - 1;
                }
                // Only the group of the last row can go on. Else each partition would keep a frame until its next
                // group.
                if (!goesOn && own.group != KeyHashTable.ABSENT) {
                    ended.add(own.group);
                    own.group = KeyHashTable.ABSENT;
                    own.key = null;
                }
                for (int index = 0; index < ended.size(); index++) {
                    states.clear(ended.get(index));
                }
                if (ended.size() > 0) {
                    states.trimBeyond(own.bytesOfEarlierValues);
                }
            }

            /** A group without a state borrows a number beyond those of the table. */
            private void findGroups(ResumedPartition own, int turn) {
                int[] numbers = own.partition.table.find(hashed, turn);
                int carried = own.group;
                int spare = own.partition.table.size();
                int previous = -1;
                for (int index = hashed.start(turn); index < hashed.end(turn); index++) {
                    int row = runner.order[index];
                    boolean goesOn = previous >= 0
                            ? groupKeys.compare(row, groupKeys, previous) == 0
                            : own.key != null && groupKeys.compare(row, own.key) == 0;
                    if (!goesOn) {
                        if (own.group != KeyHashTable.ABSENT) {
                            ended.add(own.group);
                        }
                        spare += spare == carried ? 1 : 0;
                        own.group =
                                numbers[row] != KeyHashTable.ABSENT && isInSegment(row, own) ? numbers[row] : spare++;
                    }
                    runner.groups[index] = own.group;
                    previous = row;
                }
                own.key = groupKeys.copy(previous);
                own.partition.states.reserve(spare);
            }

            private boolean isInSegment(int row, ResumedPartition own) {
                return !plan.input.isSegmented() || numbers(numbering.segment()).raw(row) == own.partition.segment;
            }

            private LongColumn numbers(int position) {
                return (LongColumn) Objects.requireNonNull(rows).column(position);
            }

            @Override
            public Chunk output() {
                runner.reportTo(bad, row -> numbers(numbering.row()).raw((int) row));
                return output.apply(Objects.requireNonNull(rows), runner.results());
            }
        }
    }
}
