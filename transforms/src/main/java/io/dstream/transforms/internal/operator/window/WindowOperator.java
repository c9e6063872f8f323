package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.RowException;
import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.PartitionedKeyTable;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.SegmentEdges;
import io.dstream.transforms.internal.operator.window.held.Lookahead;
import io.dstream.transforms.internal.operator.window.held.PackedRows;
import io.dstream.transforms.internal.operator.window.held.Replay;
import io.dstream.transforms.internal.operator.window.held.RowFailures;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs kernels over the groups of a stream in one pass, and puts their results beside the rows.
 *
 * <p>Only the first and last segment of a morsel can reach beyond it, so only their rows need the turns: one for each partition of
 * the keys. The segments between are worked out in the lane. If the states of the keys outgrow their share, all later morsels are
 * held, and {@link SortedRemainder} finishes them.
 */
public final class WindowOperator extends BaseOperator {
    /** Beside its buffers, a kernel has objects in proportion to them. */
    private static final int BYTES_PER_KERNEL_BUFFER = 120;

    private final KernelPlan plan;
    private final Projection output;
    private final @Nullable RowFailures badRows;
    private final Run run;
    private final MemoryReservation reservation;
    private final PackedRows remainder;
    private final List<GroupPartition> partitions = new ArrayList<>();

    // Guarded by this. Each morsel up to the last admitted one goes through the states, so all partitions stop at the
    // same row.
    private long heldBytes;
    private boolean isFull;
    private long lastAdmitted = -1;

    private long rowsBeforeRemainder;
    private @Nullable Dstream finished;

    /**
     * Creates the operator.
     *
     * @param columns those of the input that are read or come out
     * @param badRows hears of all bad rows; without it, the stream fails at the first
     */
    WindowOperator(KernelPlan plan, Projection output, BitSet columns, @Nullable RowFailures badRows, Run run) {
        super(output.schema(), turnsFor(plan, run));
        this.plan = plan;
        this.output = output;
        this.badRows = badRows;
        this.run = run;
        this.reservation = MemoryBudget.of(run).newReservation();
        this.remainder = new PackedRows(plan.input, columns, run);
    }

    /** Frames that slide are over half of all work, so even two threads need a turn each. */
    private static int turnsFor(KernelPlan plan, Run run) {
        int fewest = plan.hasSlidingFrames ? Math.min(PartitionedKeyTable.partitionsFor(run), 2) : 1;
        return plan.keys.length == 0 ? 1 : Math.max(partitionsFor(run), fewest);
    }

    /** Two threads are kept busy by one turn of light work, which spares dividing the rows. */
    public static int partitionsFor(Run run) {
        return run.settings().threads() <= 2 ? 1 : PartitionedKeyTable.partitionsFor(run);
    }

    /**
     * Returns the stage of a plan that goes forward.
     *
     * @param output says where its results go
     */
    public static ScanStage stage(KernelPlan plan, Projection output) {
        int[] reads = plan.reads().stream().toArray();
        UnaryOperator<BitSet> needs = wanted -> ColumnNames.union(output.needs(wanted), reads);
        return ScanStage.of(
                output.schema(),
                needs,
                wanted -> {
                    // The remainder is held while the lanes are idle, and sorted once they are gone.
                    long ofRemainder = plan.keys.length == 0 ? 0 : Replay.buffers(needs.apply(wanted));
                    return Footprint.ofBuffers(Math.max(plan.buffers(), ofRemainder))
                            .plusBytes(BYTES_PER_KERNEL_BUFFER * plan.buffers());
                },
                (rows, request) -> MorselScan.append(
                        rows,
                        new WindowOperator(plan, output, needs.apply(request.columns()), null, request.run()),
                        request.run()));
    }

    @Override
    public synchronized Lane newLane(Morsel morsel) {
        while (partitions.size() < turns()) {
            partitions.add(new GroupPartition(plan, partitions.size(), turns(), run));
        }
        return new WindowLane(morsel);
    }

    private synchronized boolean admit(long morsel) {
        lastAdmitted = isFull ? lastAdmitted : Math.max(lastAdmitted, morsel);
        return morsel <= lastAdmitted;
    }

    private void charge(GroupPartition partition) {
        long bytes = partition.table.bytes() + partition.states.bytes();
        if (bytes != partition.bytes) {
            synchronized (this) {
                heldBytes += bytes - partition.bytes;
                isFull |= !reservation.hold(heldBytes) && plan.keys.length > 0;
            }
            partition.bytes = bytes;
        }
    }

    @Override
    public @Nullable Dstream finish() {
        if (remainder.size() == 0) {
            dropStates();
            return null;
        }
        RowFailures all = badRows;
        long before = rowsBeforeRemainder;
        Lookahead rest = new SortedRemainder(
                plan,
                partitions,
                all == null ? null : (row, failure) -> all.report(before + row, failure),
                this::dropStates);
        finished = Replay.of(remainder, rest, output, before);
        return finished;
    }

    private synchronized void dropStates() {
        partitions.clear();
        reservation.release();
        heldBytes = 0;
        isFull = false;
        lastAdmitted = -1;
    }

    @Override
    public void rewind() {
        if (finished != null) {
            finished.close();
            finished = null;
        }
        remainder.close();
        dropStates();
    }

    @Override
    public void close() {
        rewind();
    }

    /** The rows of a morsel that are in a segment at one of its ends. */
    private final class Edge {
        private final HashedKeys keys = new HashedKeys(plan.keys);
        private int from;
        private int to;
        private long segment;

        void order(Chunk chunk, int start, int end, KernelRunner runner) {
            from = start;
            to = end;
            if (from == to) {
                return;
            }
            segment = chunk.schema().isSegmented() ? chunk.segments().raw(from) : 0;
            if (plan.keys.length == 0) {
                runner.orderAsOneGroup(from, to);
            } else {
                runner.orderByPartition(keys.encode(chunk.slice(from, to)).partition(turns()), from);
            }
        }

        void run(GroupPartition partition, int turn, KernelRunner runner) {
            if (from == to) {
                return;
            }
            partition.enter(segment);
            if (plan.keys.length == 0) {
                partition.states.reserve(1);
                runner.run(partition.states, from, to);
                partition.states.requireRoomForFrames(0, 0, MemoryBudget.of(run));
            } else if (keys.start(turn) < keys.end(turn)) {
                runner.takeGroups(
                        partition.table.add(keys, turn), from, from + keys.start(turn), from + keys.end(turn));
                partition.states.reserve(partition.table.size());
                runner.run(partition.states, from + keys.start(turn), from + keys.end(turn));
            }
        }
    }

    private final class WindowLane implements Lane {
        private final Morsel morsel;
        private final KernelRunner runner = new KernelRunner(plan, run);
        private final Edge head = new Edge();
        private final Edge tail = new Edge();
        private PackedRows.@Nullable Codec codec;

        private @Nullable Chunk rows;
        private boolean hasTakenTurn;
        private boolean isAdmitted;
        private long rowsBefore;

        WindowLane(Morsel morsel) {
            this.morsel = morsel;
        }

        @Override
        public void prepare(Chunk chunk) {
            rows = chunk;
            hasTakenTurn = false;
            int firstEnd = SegmentEdges.firstEnd(chunk);
            int lastStart = Math.max(firstEnd, SegmentEdges.lastStart(chunk));
            runner.start(chunk.size());
            head.order(chunk, 0, firstEnd, runner);
            tail.order(chunk, lastStart, chunk.size(), runner);
            KernelStates between =
                    firstEnd == lastStart ? null : runner.orderWholeGroups(chunk, firstEnd, lastStart, false);
            runner.load(chunk);
            if (between != null) {
                runner.run(between, firstEnd, lastStart);
            }
        }

        @Override
        public void takeTurn(int turn) {
            GroupPartition partition = partitions.get(turn);
            if (!hasTakenTurn) {
                hasTakenTurn = true;
                isAdmitted = admit(partition.morsels);
                rowsBefore = partition.rows;
            }
            partition.morsels++;
            partition.rows += Objects.requireNonNull(rows).size();
            if (isAdmitted) {
                head.run(partition, turn, runner);
                tail.run(partition, turn, runner);
                charge(partition);
            }
        }

        @Override
        public @Nullable Chunk output() {
            Chunk chunk = Objects.requireNonNull(rows);
            if (!isAdmitted) {
                hold(chunk);
                return null;
            }
            Chunk result = output.apply(chunk, runner.results());
            if (badRows != null) {
                runner.reportTo(badRows, row -> rowsBefore + row);
                return result;
            }
            RowException failure = runner.firstFailure();
            if (failure == null) {
                return result;
            }
            morsel.failAt((int) failure.row(), failure::at);
            return result.slice(0, (int) failure.row());
        }

        private void hold(Chunk chunk) {
            codec = codec != null ? codec : remainder.newCodec();
            PackedRows.Packed packed = codec.pack(chunk);
            long before = rowsBefore;
            morsel.onDelivery(() -> {
                rowsBeforeRemainder = before - remainder.size();
                remainder.add(packed);
            });
        }
    }
}
