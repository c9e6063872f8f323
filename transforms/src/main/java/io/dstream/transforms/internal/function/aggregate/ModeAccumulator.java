package io.dstream.transforms.internal.function.aggregate;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Decimals;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.Type;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.partition.PartitionedRows;
import io.dstream.internal.partition.RowSplitter;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * {@code mode}. It counts each pair of a group and a value in a hash table, and in the end takes the value whose count is largest
 * and then whose first row is earliest. Counts that outgrow the memory are spilled by hash, and added up a part at a time.
 */
final class ModeAccumulator extends ArgMinMaxAccumulator {
    // The columns of pairs.
    private static final int GROUP = 0;
    private static final int PAIR_VALUE = 1;
    private static final int COUNT = 2;

    /** A number that grows with the place of the pair's first row. */
    private static final int FIRST = 3;

    /** A count in the upper half, and the complement of {@link #FIRST} in the lower. */
    private static final Type RANK = Type.decimal(Type.MAX_PRECISION, 0);

    private static final int PAIRS_AT_ONCE = 2048;
    private static final int MOST_BYTES_KEPT = 1 << 18;

    /** The columns grow by copying. */
    private static final int COPIES = 3;

    /** The values are held in one array. */
    private static final long MOST_BYTES = 1 << 28;

    private final @Nullable GroupMemory memory;
    private final Schema schema;
    private final HashedKeys hashed = new HashedKeys(GROUP, PAIR_VALUE);
    private final Selection present = new Selection();
    private final LongColumnBuffer groupsAtHand = new LongColumnBuffer(Type.INT64);
    private final ColumnBuffer valuesAtHand;
    private final ColumnBuffer ranks = ColumnBuffer.of(RANK);
    private final GroupedRows ranked = new GroupedRows();
    private @Nullable Counts counts;
    private long pairsSeen;

    ModeAccumulator(Type type, @Nullable GroupMemory memory) {
        super(type, RANK, 1, memory);
        this.memory = memory;
        this.schema = Schema.of(
                new Field("group", Type.INT64),
                new Field("value", type),
                new Field("count", Type.INT64),
                new Field("first", Type.INT64));
        this.valuesAtHand = ColumnBuffer.of(type);
    }

    @Override
    Accumulator newEmpty(@Nullable GroupMemory groupMemory) {
        return new ModeAccumulator(resultType(), groupMemory);
    }

    @Override
    boolean canMerge() {
        return false;
    }

    @Override
    void addRows(Column[] arguments, GroupedRows rows) {
        present.clear();
        groupsAtHand.clear();
        for (int index = rows.from; index < rows.to; index++) {
            int row = rows.rows[index];
            if (!arguments[0].isNull(row)) {
                present.add(row);
                groupsAtHand.append(rows.groups[row]);
            }
        }
        if (present.size() > 0) {
            valuesAtHand.gather(arguments[0], present);
            counts = counts != null ? counts : new Counts(Objects.requireNonNull(memory), 0);
            counts.add(Chunk.of(
                    schema,
                    present.size(),
                    new Column[] {groupsAtHand.column(), valuesAtHand.column(), null, null},
                    null));
            valuesAtHand.clear();
        }
    }

    @Override
    long spillableBytes() {
        return super.spillableBytes() + (counts == null ? 0 : counts.bytes());
    }

    @Override
    void spill(int groups) {
        if (counts != null) {
            counts.spill();
        }
    }

    @Override
    void complete(int groups) {
        if (counts != null) {
            counts.offerAll();
        }
        super.complete(groups);
    }

    @Override
    void clear() {
        super.clear();
        if (counts != null) {
            counts.clear();
            counts.spilled = null;
        }
    }

    private void offerPairs(Chunk pairs) {
        int[] groups = new int[pairs.size()];
        ranks.clear();
        for (int row = 0; row < groups.length; row++) {
            groups[row] = (int) pairs.column(GROUP).asLongs().raw(row);
            Decimals.append(
                    pairs.column(COUNT).asLongs().raw(row),
                    ~pairs.column(FIRST).asLongs().raw(row),
                    ranks);
        }
        offer(pairs.column(PAIR_VALUE), ranks.column(), ranked.ofAll(groups.length, groups, 0, 0));
    }

    /** The counts of pairs that have been spilled so many times. */
    private final class Counts {
        private final GroupMemory memory;
        private final int level;
        private final KeyHashTable table;
        private LongColumnBuffer groups = new LongColumnBuffer(Type.INT64);
        private ColumnBuffer values = ColumnBuffer.of(resultType());
        private LongColumnBuffer firsts = new LongColumnBuffer(Type.INT64);
        private long[] tallies = {};
        private long columnBytes;
        private @Nullable PartitionedRows spilled;

        Counts(GroupMemory memory, int level) {
            this.memory = memory;
            this.level = level;
            this.table = new KeyHashTable(memory.run());
        }

        /** Takes pairs, which at level 0 are single rows with neither a count nor a first. */
        void add(Chunk pairs) {
            int[] numbers = table.add(hashed.encode(pairs).partition(1), 0);
            if (tallies.length < table.size()) {
                tallies = Arrays.copyOf(tallies, table.size() + table.size() / 2);
            }
            for (int row = 0; row < pairs.size(); row++) {
                if (numbers[row] == groups.size()) {
                    append(pairs, row);
                }
                tallies[numbers[row]] +=
                        level == 0 ? 1 : pairs.column(COUNT).asLongs().raw(row);
            }
        }

        private void append(Chunk pairs, int row) {
            tallies[groups.size()] = 0;
            groups.append(pairs.column(GROUP).asLongs().raw(row));
            values.append(pairs.column(PAIR_VALUE), row, row + 1);
            firsts.append(
                    level == 0 ? pairsSeen++ : pairs.column(FIRST).asLongs().raw(row));
            columnBytes += pairs.column(PAIR_VALUE).byteSize(row, row + 1) + 3 * Long.BYTES;
        }

        long bytes() {
            return columnBytes > MOST_BYTES ? GroupStates.TOO_MANY_BYTES : table.bytes() + COPIES * columnBytes;
        }

        void spill() {
            if (table.size() == 0) {
                return;
            }
            PartitionedRows file = spilled != null
                    ? spilled
                    : memory.own(new PartitionedRows(
                            schema, Request.allColumns(schema), memory.fanOut(schema.size()), memory.run()));
            RowSplitter splitter = file.newSplitter();
            int[] parts = new int[PAIRS_AT_ONCE];
            spilled = file;
            drain(pairs -> {
                hashed.encode(pairs);
                for (int row = 0; row < pairs.size(); row++) {
                    parts[row] = hashed.spillHash(row, level) & (file.partitions() - 1);
                }
                splitter.split(pairs, parts);
                splitter.takeAllTurns();
            });
            file.flush();
        }

        /** Offers each pair as the mode of its group, and forgets it. */
        void offerAll() {
            PartitionedRows file = spilled;
            if (file == null) {
                drain(ModeAccumulator.this::offerPairs);
                return;
            }
            spill();
            for (int part = 0; part < file.partitions(); part++) {
                addUp(file.read(part)).offerAll();
                if (ModeAccumulator.super.spillableBytes() > memory.workingRoom()) {
                    spillCandidates();
                }
            }
            memory.close(file);
            spilled = null;
        }

        private Counts addUp(Dstream part) {
            Counts sums = new Counts(memory, level + 1);
            long room = Math.max(memory.workingRoom(), memory.floor(level + 1));
            try (part) {
                while (part.next()) {
                    sums.add(part.chunk());
                    if (sums.bytes() > room && sums.table.size() > 1) {
                        sums.spill();
                    }
                }
            }
            return sums;
        }

        private void drain(Consumer<Chunk> taker) {
            LongColumnBuffer some = new LongColumnBuffer(Type.INT64);
            for (int from = 0; from < groups.size(); from += PAIRS_AT_ONCE) {
                int to = Math.min(from + PAIRS_AT_ONCE, groups.size());
                System.arraycopy(tallies, from, some.resize(to - from), 0, to - from);
                taker.accept(Chunk.of(
                        schema,
                        groups.column().slice(from, to),
                        values.column().slice(from, to),
                        some.column(),
                        firsts.column().slice(from, to)));
            }
            clear();
        }

        void clear() {
            if (columnBytes > MOST_BYTES_KEPT) {
                groups = new LongColumnBuffer(Type.INT64);
                values = ColumnBuffer.of(resultType());
                firsts = new LongColumnBuffer(Type.INT64);
                tallies = new long[0];
            }
            table.clear();
            groups.clear();
            values.clear();
            firsts.clear();
            columnBytes = 0;
        }
    }
}
