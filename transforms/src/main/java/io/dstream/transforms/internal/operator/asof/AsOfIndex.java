package io.dstream.transforms.internal.operator.asof;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.exec.Workers;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.PartitionedKeyTable;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.transforms.internal.function.window.Ordinals;
import io.dstream.transforms.internal.function.window.Timeline;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.join.JoinColumns;
import io.dstream.transforms.internal.operator.window.WindowOperator;
import io.dstream.transforms.internal.operator.window.held.HeldPasses;
import io.dstream.transforms.internal.operator.window.held.PackedRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The right table of an as-of join in memory: a hash table of its keys, and for each key its times in order. Once built, any number
 * of threads may search it.
 */
final class AsOfIndex {
    /** A row's time, key and place while it is built and afterwards, with room to grow, and its key's slot if that is a new one. */
    private static final int BYTES_PER_ROW = 80;

    /** The columns are copied as they grow. Keys are copied into the table. */
    private static final int COPIES = 3;

    private static final long MOST_BYTES = 3L << 30;
    private static final int ROWS_WORTH_PARTITIONS = 1 << 16;

    final PartitionedKeyTable table;

    /** The columns that may be taken. */
    Chunk columns;

    /** For each key, where its rows start in the other two arrays, and then where the last one's end. */
    int[] starts = {};

    long[] times = {};
    int[] rows = {};

    private final AsOfSide side;
    private final ChunkBuffer taken;
    private final List<Partition> partitions = new ArrayList<>();
    private volatile boolean isOutOfOrder;

    /** The rows of one partition that can match, as they came. */
    private static final class Partition {
        int rowsBefore;
        int size;
        int[] groups = {};
        int[] rows = {};
        long[] times = {};

        /** For each key, its latest time as an unsigned number. */
        long[] latest = {};

        void reserve(int more, int keys) {
            if (size + more > rows.length) {
                groups = Arrays.copyOf(groups, 2 * (size + more));
                rows = Arrays.copyOf(rows, groups.length);
                times = Arrays.copyOf(times, groups.length);
            }
            latest = keys > latest.length ? Arrays.copyOf(latest, 2 * keys) : latest;
        }
    }

    private AsOfIndex(PackedRows right, AsOfSide side, BitSet wanted) {
        boolean isDivided = side.keyCount() > 0
                && (right.size() > ROWS_WORTH_PARTITIONS
                        || Stress.TINY_MORSELS.isOn(right.run().settings()));
        this.table = new PartitionedKeyTable(isDivided ? WindowOperator.partitionsFor(right.run()) : 1, right.run());
        this.side = side;
        this.taken = new ChunkBuffer(side.schema(), wanted);
        this.columns = Chunk.empty(side.schema());
        while (partitions.size() < table.partitions()) {
            partitions.add(new Partition());
        }
    }

    /** Returns the index of a table with some of its columns, or null if that does not fit into a reservation. */
    static @Nullable AsOfIndex of(PackedRows right, AsOfSide side, BitSet wanted, MemoryReservation reservation) {
        long bytes = COPIES * right.rawBytes() + BYTES_PER_ROW * right.size();
        if (bytes > Math.min(reservation.limit(), MOST_BYTES)) {
            return null;
        }
        reservation.hold(bytes);
        Request request = new Request(right.run(), ColumnNames.union(wanted, side.keysAndTime()));
        AsOfIndex index = new AsOfIndex(right, side, wanted);
        index.add(right.all().scan(request.columns(), false), right.run());
        if (index.isOutOfOrder) {
            index = new AsOfIndex(right, side, wanted);
            index.add(HeldPasses.sort(right.all().scan(request.columns(), false), request, side.time()), right.run());
        }
        index.gatherKeys(right.run());
        reservation.hold(index.bytes());
        return index;
    }

    /** The last turn copies the columns. */
    private void add(Dstream right, Run run) {
        HeldPasses.drain(
                right, Math.min(partitions.size() + 1, MorselOperator.MAX_TURNS), run, morsel -> new BuildLane());
    }

    private long bytes() {
        return table.bytes()
                + columns.byteSize(0, columns.size()) * 3 / 2
                + (long) starts.length * Integer.BYTES
                + (long) rows.length * (Integer.BYTES + Long.BYTES);
    }

    /** Puts the rows of each key together, by counting, which keeps their order. */
    private void gatherKeys(Run run) {
        starts = new int[table.freeze() + 1];
        int[] firstRows = new int[partitions.size() + 1];
        for (int index = 0; index < partitions.size(); index++) {
            firstRows[index + 1] = firstRows[index] + partitions.get(index).size;
        }
        rows = new int[firstRows[partitions.size()]];
        times = new long[rows.length];
        Workers.of(run).forEach(partitions.size(), index -> gatherKeys(index, firstRows[index]));
        partitions.clear();
        columns = taken.size() == 0 ? columns : taken.chunk();
    }

    private void gatherKeys(int index, int firstRow) {
        Partition partition = partitions.get(index);
        int offset = table.offset(index) + 1;
        for (int entry = 0; entry < partition.size; entry++) {
            starts[offset + partition.groups[entry]]++;
        }
        for (int group = 0, start = firstRow; group < table.table(index).size(); group++) {
            start += starts[offset + group];
            starts[offset + group] = start - starts[offset + group];
        }
        for (int entry = 0; entry < partition.size; entry++) {
            int place = starts[offset + partition.groups[entry]]++;
            rows[place] = partition.rows[entry];
            times[place] = partition.times[entry];
        }
    }

    private final class BuildLane implements MorselOperator.SinkLane {
        private final int[] keyPositions = side.keys();
        private final HashedKeys keys = new HashedKeys(keyPositions);
        private @Nullable Chunk chunk;
        private long[] ordinals = {};
        private boolean[] canMatch = {};

        @Override
        public void prepare(Chunk right) {
            chunk = right;
            if (isOutOfOrder) {
                return;
            }
            keys.encode(right).partition(partitions.size());
            if (ordinals.length < right.size()) {
                ordinals = new long[right.size() + right.size() / 4];
                canMatch = new boolean[ordinals.length];
            }
            Column ofTimes = right.column(side.time());
            for (int row = 0; row < right.size(); row++) {
                canMatch[row] = !Timeline.isMissing(ofTimes, row) && !JoinColumns.hasNullKey(right, keyPositions, row);
                ordinals[row] = canMatch[row] ? Ordinals.of(ofTimes, row) : 0;
            }
        }

        @Override
        public void takeTurn(int turn) {
            Chunk right = Objects.requireNonNull(chunk);
            if (isOutOfOrder) {
                return;
            }
            if (turn == Math.min(partitions.size(), MorselOperator.MAX_TURNS - 1)) {
                taken.append(right, 0, right.size());
            }
            if (turn < partitions.size()) {
                table.add(keys, turn);
                Partition partition = partitions.get(turn);
                partition.reserve(
                        keys.end(turn) - keys.start(turn), table.table(turn).size());
                addRows(partition, keys.start(turn), keys.end(turn));
                partition.rowsBefore += right.size();
            }
        }

        private void addRows(Partition partition, int from, int to) {
            int[] numbers = keys.numbers();
            boolean isInOrder = true;
            for (int index = from; index < to; index++) {
                int row = keys.rows()[index];
                if (canMatch[row]) {
                    isInOrder &= ordinals[row] >= (partition.latest[numbers[row]] ^ Long.MIN_VALUE);
                    partition.latest[numbers[row]] = ordinals[row] ^ Long.MIN_VALUE;
                    partition.groups[partition.size] = numbers[row];
                    partition.rows[partition.size] = partition.rowsBefore + row;
                    partition.times[partition.size++] = ordinals[row];
                }
            }
            if (!isInOrder) {
                isOutOfOrder = true;
            }
        }
    }
}
