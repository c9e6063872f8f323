package io.dstream.transforms.internal.operator.join.table;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.Schema;
import io.dstream.internal.hash.FewKeys;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.hash.PartitionedKeyTable;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Keys of any types in hash tables, of which a large table has one for each partition, so that workers fill them side by side. */
final class HashIndex implements JoinIndex {
    /** Slots are under a third full just after they have doubled, and the collector rounds their pages up. */
    private static final int SLOT_BYTES_PER_KEY = 5 * Long.BYTES;

    /** A table is sized by how many keys it has after so many rows. */
    private static final int SAMPLE_ROWS = 1 << 13;

    /** With so many rows for each key of a chunk, numbering them first saves time. */
    private static final int ROWS_OF_FEW_KEYS = 8;

    private static final int CHUNKS_BETWEEN_TRIES = 31;

    private final int[] positions;
    private final PartitionedKeyTable table;
    private final int partitionBits;
    private final int rows;
    private final int size;

    /** For each row, its key's number within its partition, and in the lowest bits that partition. */
    private final PagedIntArray keysOfRows;

    HashIndex(HeldRows held) {
        this.rows = held.size();
        this.positions = held.layout.keys();
        this.table = new PartitionedKeyTable(
                held.pages.parts() == 1 ? 1 : PartitionedKeyTable.partitionsFor(held.run), held.run);
        this.partitionBits = Integer.numberOfTrailingZeros(table.partitions());
        this.keysOfRows = new PagedIntArray(rows, held.run);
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
            int key = keysOfRows.get(first + row);
            numbers[row] = table.offset(key & (table.partitions() - 1)) + (key >>> partitionBits);
        }
    }

    @Override
    public Finder newFinder(int[] keyPositions) {
        return new KeyFinder(keyPositions);
    }

    /** If a chunk has few keys, as when rows with one key lie together, it looks up only the first row with each. */
    private final class KeyFinder implements Finder {
        private final int[] keyPositions;
        private final HashedKeys keys;
        private final FewKeys fewKeys;
        private @Nullable ChunkBuffer firstRows;
        private int chunksUntilTry;

        KeyFinder(int[] keyPositions) {
            this.keyPositions = keyPositions;
            this.keys = new HashedKeys(keyPositions);
            this.fewKeys = new FewKeys(keyPositions);
        }

        @Override
        public int[] find(Chunk chunk) {
            int most = chunk.size() / ROWS_OF_FEW_KEYS;
            if (most == 0 || chunksUntilTry-- > 0) {
                return findEach(chunk);
            }
            int count = fewKeys.number(chunk, most);
            boolean areFew = count != FewKeys.UNSUITED && count <= most;
            chunksUntilTry = areFew ? 0 : CHUNKS_BETWEEN_TRIES;
            if (!areFew) {
                return findEach(chunk);
            }
            if (firstRows == null) {
                firstRows = new ChunkBuffer(chunk.schema(), ColumnNames.union(new BitSet(), keyPositions));
            }
            return translate(
                    fewKeys.numbers(), chunk.size(), findEach(firstRows.gather(chunk, fewKeys.firstRows(), count)));
        }

        private int[] findEach(Chunk chunk) {
            int[] numbers = table.find(keys.encode(chunk));
            for (int position : keyPositions) {
                JoinIndex.dropNulls(chunk.column(position), numbers);
            }
            return numbers;
        }

        private static int[] translate(int[] numbers, int count, int[] translations) {
            for (int row = 0; row < count; row++) {
                numbers[row] = translations[numbers[row]];
            }
            return numbers;
        }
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
                        int partition = (int) keys.hash(row) & (table.partitions() - 1);
                        keysOfRows.set(first + row, numbers[row] << partitionBits | partition);
                    }
                    return null;
                }
            };
        }
    }
}
