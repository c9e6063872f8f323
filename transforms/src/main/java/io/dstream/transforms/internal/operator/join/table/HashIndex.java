package io.dstream.transforms.internal.operator.join.table;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Schema;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.hash.PartitionedKeyTable;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import org.jspecify.annotations.Nullable;

/** Keys of any types in hash tables, of which a large table has one for each partition, so that workers fill them side by side. */
final class HashIndex implements JoinIndex {
    /** Slots are under a third full just after they have doubled, and the collector rounds their pages up. */
    private static final int SLOT_BYTES_PER_KEY = 5 * Long.BYTES;

    /** A table is sized by how many keys it has after so many rows. */
    private static final int SAMPLE_ROWS = 1 << 13;

    private final int[] positions;
    private final PartitionedKeyTable table;
    private final int partitionBits;
    private final int rows;
    private final int size;

    /** For each row, its key's number within its partition, and in the lowest bits that partition. */
    private final int[] keysOfRows;

    HashIndex(HeldRows held) {
        this.rows = held.size();
        this.positions = held.layout.keys();
        this.table = new PartitionedKeyTable(
                held.pages.parts() == 1 ? 1 : PartitionedKeyTable.partitionsFor(held.run), held.run);
        this.partitionBits = Integer.numberOfTrailingZeros(table.partitions());
        this.keysOfRows = new int[rows];
        try (Dstream nothing = MorselScan.append(held.scan(1), new Builder(held.layout.schema()), held.run)) {
            nothing.next();
        }
        this.size = table.freeze();
        held.charge(Math.min(table.bytes(), bytes(held.summary)) + (long) Integer.BYTES * rows);
    }

    /** Returns what the index of some rows may take, if their keys all differ. */
    static long bytes(RowSummary rows) {
        return SLOT_BYTES_PER_KEY * rows.rows() + rows.keyBytes() * 3 / 2;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int numberedRows() {
        return rows;
    }

    @Override
    public void numbersOf(Chunk chunk, int first, int[] numbers) {
        for (int row = 0; row < chunk.size(); row++) {
            int key = keysOfRows[first + row];
            numbers[row] = table.offset(key & (table.partitions() - 1)) + (key >>> partitionBits);
        }
    }

    @Override
    public Finder newFinder(int[] keyPositions) {
        HashedKeys keys = new HashedKeys(keyPositions);
        return chunk -> {
            int[] numbers = table.find(keys.encode(chunk));
            for (int position : keyPositions) {
                JoinIndex.dropNulls(chunk.column(position), numbers);
            }
            return numbers;
        };
    }

    private final class Builder implements MorselOperator {
        private final Schema schema;
        private final int[] rowsOfPartition = new int[table.partitions()];
        private int rowsBefore;

        Builder(Schema schema) {
            this.schema = schema;
        }

        @Override
        public Schema schema() {
            return schema;
        }

        @Override
        public int turns() {
            return table.partitions();
        }

        /** Sizes a table once for all its keys. Among n rows of k keys, about n * n / 2k repeat one. */
        private void foresee(int partition, int moreRows) {
            long seen = rowsOfPartition[partition] += moreRows;
            if (seen >= SAMPLE_ROWS && seen - moreRows < SAMPLE_ROWS) {
                KeyHashTable keys = table.table(partition);
                keys.expect((int) Math.min(rows >> partitionBits, seen * seen / (2 * (seen - keys.size()) + 1)));
            }
        }

        @Override
        public Lane newLane(Morsel morsel) {
            return new Lane() {
                private final HashedKeys keys = new HashedKeys(positions);
                private int first;

                @Override
                public void prepare(Chunk chunk) {
                    keys.encode(chunk).partition(table.partitions());
                }

                @Override
                public void takeTurn(int partition) {
                    if (partition == 0) {
                        first = rowsBefore;
                        rowsBefore += keys.size();
                    }
                    table.add(keys, partition);
                    foresee(partition, keys.end(partition) - keys.start(partition));
                }

                @Override
                public @Nullable Chunk output() {
                    int[] numbers = keys.numbers();
                    for (int row = 0; row < keys.size(); row++) {
                        keysOfRows[first + row] =
                                numbers[row] << partitionBits | ((int) keys.hash(row) & (table.partitions() - 1));
                    }
                    return null;
                }
            };
        }
    }
}
