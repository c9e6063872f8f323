package io.dstream.transforms.internal.operator.sort;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.hash.PartitionedKeyTable;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import java.util.Arrays;
import java.util.List;

/**
 * Drops the rows that earlier ones of their key, or those of the same morsel, have pushed out of the first few. Each partition of the
 * keys has its {@link KeyHeaps} and its turn. When one outgrows its share of the memory, it lets all rows of later keys pass.
 */
final class TopPerKeyFilter extends BaseOperator {
    /** Enough for a timestamp that is written as text. */
    private static final int WORDS_OF_TEXT = 3;

    private static final int MAX_WIDTH = 6;

    /** Keys are added in batches, each of which must fit even if all of them are new. */
    private static final int BATCH = 1024;

    private static final Schema ONE_KEY = Schema.of(List.of(new Field("key", Type.INT64)));

    private final List<SortKey> order;
    private final int[] keyPositions;
    private final int limit;
    private final boolean keepsTies;
    private final Run run;
    private final MemoryReservation reservation;
    private final Partition[] partitions;
    private final long bytesOfPartition;
    private long heldBytes;

    TopPerKeyFilter(
            Schema schema, List<SortKey> order, int[] keyPositions, int limit, TopPerKeyStep.Ties ties, Run run) {
        super(schema, keyPositions.length == 0 ? 1 : PartitionedKeyTable.partitionsFor(run));
        MemoryBudget budget = MemoryBudget.of(run);
        this.order = order;
        this.keyPositions = keyPositions;
        this.limit = limit;
        this.keepsTies = ties == TopPerKeyStep.Ties.KEEP;
        this.run = run;
        this.reservation = budget.newReservation();
        this.partitions = new Partition[turns()];
        this.bytesOfPartition = budget.workspace() / partitions.length;
        rewind();
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new Sieve(true);
    }

    /** Returns an operator for rows that have passed this one, which drops those that later ones pushed out. It runs after the last. */
    MorselOperator secondPass() {
        return new BaseOperator(schema, 0) {
            @Override
            public Lane newLane(Morsel morsel) {
                return new Sieve(false);
            }

            @Override
            public void close() {
                TopPerKeyFilter.this.close();
            }
        };
    }

    @Override
    public void rewind() {
        int width = 0;
        for (SortKey key : order) {
            Type type = schema.field(key.position()).type();
            width += type.isHeldAsBytes() || type.isNested() ? WORDS_OF_TEXT : 1;
        }
        for (int index = 0; index < partitions.length; index++) {
            partitions[index] = new Partition(new KeyHeaps(limit, Math.min(width, MAX_WIDTH), keepsTies));
        }
        heldBytes = 0;
        reservation.release();
    }

    @Override
    public void close() {
        rewind();
    }

    private synchronized boolean holdMore(long bytes) {
        heldBytes += bytes;
        return reservation.hold(heldBytes);
    }

    private final class Partition {
        final KeyHashTable table = new KeyHashTable(run, partitions.length);
        final KeyHeaps heaps;
        private long bytes;
        private boolean isFull;

        Partition(KeyHeaps heaps) {
            this.heaps = heaps;
        }

        /** Numbers the keys of some rows, adding new ones for as long as there is room. */
        void add(HashedKeys keys, int start, int end) {
            int from = start;
            while (from < end && !isFull) {
                long room = Math.min((bytesOfPartition - table.bytes()) / Long.BYTES, KeyHeaps.MAX_WORDS);
                long fitting = room / heaps.wordsFor(1) - table.size();
                int to = from + (int) Math.max(0, Math.min(fitting, Math.min(end - from, BATCH)));
                table.add(keys, from, to);
                heaps.reserve(table.size());
                isFull = to == from || Stress.FORCED_SPILL.isOn(run.settings());
                from = to;
            }
            table.find(keys, from, end);
            long now = table.bytes() + Long.BYTES * heaps.wordsFor(table.size());
            if (now != bytes) {
                isFull |= !holdMore(now - bytes);
                bytes = now;
            }
        }
    }

    private final class Sieve implements Lane {
        private final boolean isFirstPass;
        private final HashedKeys keys = keyPositions.length == 0 ? new HashedKeys(0) : new HashedKeys(keyPositions);
        private final LongColumnBuffer zeros = new LongColumnBuffer(Type.INT64);
        private final KeyEncoder places = new KeyEncoder(order);
        private final ChunkBuffer kept = new ChunkBuffer(schema);
        private Chunk input = kept.chunk();

        /** By row, 1 if it passes. */
        private byte[] passes = {};

        private int[] listed = {};

        Sieve(boolean isFirstPass) {
            this.isFirstPass = isFirstPass;
        }

        @Override
        public void prepare(Chunk rows) {
            input = rows;
            if (passes.length < rows.size()) {
                passes = new byte[rows.size() + rows.size() / 4];
                listed = new int[passes.length];
            }
            Arrays.fill(passes, 0, rows.size(), (byte) 0);
            places.encode(rows);
            keys.encode(keyPositions.length == 0 ? oneKeyFor(rows) : rows).partition(partitions.length);
            for (int index = 0; !isFirstPass && index < partitions.length; index++) {
                partitions[index].table.find(keys, index);
                confirm(partitions[index].heaps, shortlist(index));
            }
        }

        private Chunk oneKeyFor(Chunk rows) {
            Arrays.fill(zeros.resize(rows.size()), 0);
            return Chunk.of(ONE_KEY, zeros.column());
        }

        @Override
        public boolean needsTurn(int turn) {
            return keys.start(turn) < keys.end(turn);
        }

        @Override
        public void takeTurn(int turn) {
            Partition partition = partitions[turn];
            partition.add(keys, keys.start(turn), keys.end(turn));
            confirm(partition.heaps, offer(partition.heaps, shortlist(turn)));
        }

        private int shortlist(int partition) {
            return partitions[partition].heaps.shortlist(
                    keys.rows(), keys.start(partition), keys.end(partition), keys.numbers(), places, listed);
        }

        /** Keeps those of the listed rows that may be among the best so far, and returns how many. */
        private int offer(KeyHeaps heaps, int size) {
            int[] numbers = keys.numbers();
            int count = 0;
            for (int index = 0; index < size; index++) {
                int row = listed[index];
                if (numbers[row] == KeyHashTable.ABSENT || heaps.offer(numbers[row], places, row)) {
                    listed[count++] = row;
                }
            }
            return count;
        }

        private void confirm(KeyHeaps heaps, int size) {
            int[] numbers = keys.numbers();
            for (int index = 0; index < size; index++) {
                int row = listed[index];
                if (numbers[row] == KeyHashTable.ABSENT || heaps.mayHold(numbers[row], places, row)) {
                    passes[row] = 1;
                }
            }
        }

        @Override
        public Chunk output() {
            int count = listPassing(input.size());
            return count == input.size() ? input : kept.gather(input, listed, count);
        }

        private int listPassing(int size) {
            int count = 0;
            for (int row = 0; row < size; row++) {
                listed[count] = row;
                count += passes[row];
            }
            return count;
        }
    }
}
